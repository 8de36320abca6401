// Plays bindings/replay, from the lines that replay.jq makes of it.
#include "tests.h"

static pxs_shape *shape_of(char *rows) {
    pxs_shape *shape;
    for (char *end; (end = strchr(rows, '/'));)
        *end = '\n';
    OK(pxs_shape_from_text(rows, &shape));
    return shape;
}

static void reload(pxs_world **world, pxs_controller **hero) {
    size_t size, count;
    OK(pxs_world_save(*world, hero, 1, NULL, 0, &size));
    uint8_t *bytes = malloc(size);
    OK(pxs_world_save(*world, hero, 1, bytes, size, &size));
    OK(pxs_world_free(*world));
    OK(pxs_controller_free(*hero));
    OK(pxs_world_load(bytes, size, world, hero, 1, &count));
    CHECK(count == 1);
    free(bytes);
}

void test_replay(const char *path) {
    static char line[8192], rows[8192];
    char name[32], word[32];
    FILE *file = fopen(path, "r");
    pxs_world *world = new_world();
    pxs_controller *controller = NULL;
    pxs_id ground = 0, lift = 0, crate = 0, hero = 0;
    int x, y, ticks, steps = 0;
    pxs_input input;
    float lift_x, lift_y, crate_x, crate_y;
    double value;

    CHECK(file != NULL);
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "add %31s %31s %d %d %8191s", name, word, &x, &y, rows) == 5) {
            pxs_kind kind = !strcmp(word, "solid")     ? PXS_KIND_SOLID
                            : !strcmp(word, "one_way") ? PXS_KIND_ONE_WAY
                            : !strcmp(word, "body")    ? PXS_KIND_BODY
                                                       : PXS_KIND_PUSHABLE_BODY;
            pxs_id id = add(world, kind, shape_of(rows), x, y);
            ground = strcmp(name, "ground") ? ground : id;
            lift = strcmp(name, "lift") ? lift : id;
            crate = strcmp(name, "crate") ? crate : id;
            if (!strcmp(name, "hero"))
                OK(pxs_controller_new(hero = id, &controller));
        } else if (sscanf(line, "feel %31s %lf", name, &value) == 2) {
            OK(pxs_controller_set_feel(controller, name, value));
        } else if (sscanf(line, "carve %d %d %8191s", &x, &y, rows) == 3) {
            pxs_shape *brush = shape_of(rows);
            OK(pxs_world_carve(world, ground, brush, x, y, NULL));
            OK(pxs_shape_free(brush));
        } else if (!strcmp(line, "reload\n")) {
            reload(&world, &controller);
        } else {
            CHECK(sscanf(line, "play %d %u %f %f %f %f %d %d %31s", &ticks, &input, &lift_x,
                         &lift_y, &crate_x, &crate_y, &x, &y, word) == 9);
            while (ticks--) {
                OK(pxs_world_move_platform(world, lift, lift_x, lift_y, NULL));
                OK(pxs_controller_update(controller, world, input, NULL));
                OK(pxs_world_move_body(world, crate, crate_x, crate_y, NULL));
            }
            CHECK(position(world, hero).x == x && position(world, hero).y == y);
            CHECK(checksum(world) == strtoull(word, NULL, 16));
            steps++;
        }
    }
    CHECK(steps > 0);
    printf("C: the replay's %d checksums match\n", steps);
    fclose(file);
    OK(pxs_controller_free(controller));
    OK(pxs_world_free(world));
}
