#include "tests.h"

static int checks;

void check(bool holds, const char *what, const char *file, int line) {
    checks++;
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nThe last error: %s\n", file, line, what, pxs_last_error());
        exit(1);
    }
}

pxs_world *new_world(void) {
    pxs_world *world;
    OK(pxs_world_new(&world));
    return world;
}

pxs_shape *rect(uint32_t width, uint32_t height) {
    pxs_shape *shape;
    OK(pxs_shape_rect(width, height, &shape));
    return shape;
}

pxs_id add(pxs_world *world, pxs_kind kind, pxs_shape *shape, int32_t x, int32_t y) {
    pxs_id id;
    OK(pxs_world_add(world, kind, shape, x, y, &id));
    OK(pxs_shape_free(shape));
    return id;
}

pxs_point position(const pxs_world *world, pxs_id id) {
    pxs_point at;
    OK(pxs_world_get_position(world, id, &at));
    return at;
}

pxs_checksum checksum(const pxs_world *world) {
    pxs_checksum sum;
    OK(pxs_world_get_checksum(world, &sum));
    return sum;
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && *pxs_last_error() == 0);
    test_replay(argv[1]);
    test_world();
    test_controller();
    test_stage();
    test_reach();
    test_mistakes();
    CHECK(pxs_live_handles() == 0);
    printf("C: %d checks passed\n", checks);
    return 0;
}
