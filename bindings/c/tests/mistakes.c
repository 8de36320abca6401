// A mistake gives a status and a message, and changes nothing.
#include "tests.h"

#include <math.h>
#include <pthread.h>

static void bad_pointers_and_handles(pxs_world *world, pxs_id body) {
    pxs_shape *gone = rect(1, 1), *shape;
    pxs_world *other = new_world();
    pxs_point at;
    size_t count;
    OK(pxs_shape_free(gone));
    shape = rect(2, 2);

    REFUSED(pxs_world_new(NULL), PXS_NULL_POINTER, "result is null");
    REFUSED(pxs_world_move_body(NULL, body, 1, 0, NULL), PXS_NULL_POINTER, "world");
    REFUSED(pxs_world_add(world, PXS_KIND_SOLID, NULL, 0, 0, NULL), PXS_NULL_POINTER, "shape");
    REFUSED(pxs_world_unstick(world, body, 9, &at, NULL), PXS_NULL_POINTER, "null");
    REFUSED(pxs_world_set_rule(world, body, NULL, 1), PXS_NULL_POINTER, "name");
    REFUSED(pxs_world_get_colliders(world, NULL, 4, &count), PXS_NULL_POINTER, "null");
    REFUSED(pxs_shape_polygon(NULL, 3, &shape), PXS_NULL_POINTER, "array");
    REFUSED(pxs_shape_polygon(&at, SIZE_MAX, &shape), PXS_BAD_ARGUMENT, "array");
    OK(pxs_world_free(NULL));

    // The new shape has the freed one's slot.
    REFUSED(pxs_shape_flip_x(gone), PXS_BAD_HANDLE, "freed");
    REFUSED(pxs_shape_free(gone), PXS_BAD_HANDLE, "freed");
    REFUSED(pxs_world_free((pxs_world *)shape), PXS_BAD_HANDLE, "no world");
    REFUSED(pxs_shape_free((pxs_shape *)&at), PXS_BAD_HANDLE, "no shape");
    REFUSED(pxs_stage_free((pxs_stage *)world), PXS_BAD_HANDLE, "not a stage");
    REFUSED(pxs_stage_kill((pxs_stage *)world, 0), PXS_BAD_HANDLE, "not a stage");
    REFUSED(pxs_world_remove(other, body), PXS_STALE_ID, "never in this world");
    OK(pxs_shape_free(shape));
    OK(pxs_world_free(other));
}

static void bad_values(pxs_world *world, pxs_id ground, pxs_id body, pxs_id removed) {
    pxs_shape *shape = rect(1, 1), *none = NULL;
    pxs_controller *controller;
    pxs_moved unsized = {0};
    pxs_filter filter = PXS_FILTER(64);
    pxs_input input;
    size_t count;
    char words[64];
    snprintf(words, sizeof words, "id %.0f is stale", (double)removed);

    REFUSED(pxs_world_move_body(world, removed, 1, 0, NULL), PXS_STALE_ID, words);
    REFUSED(pxs_world_move_body(world, 0, 1, 0, NULL), PXS_STALE_ID, "0 is not an id");
    REFUSED(pxs_world_attach(world, body, UINT64_MAX), PXS_STALE_ID, "not an id");
    REFUSED(pxs_world_move_body(world, ground, 1, 0, NULL), PXS_WRONG_KIND, "solid");
    REFUSED(pxs_world_move_body(world, body, 1, 0, &unsized), PXS_BAD_ARGUMENT, "PXS_SIZED");
    REFUSED(pxs_world_add(world, 3, shape, 0, 0, NULL), PXS_BAD_ARGUMENT, "3 is no pxs_kind");
    REFUSED(pxs_world_set_down(world, body, PXS_SIDE_NONE), PXS_BAD_ARGUMENT, "pxs_side");
    REFUSED(pxs_world_set_style(world, body, -1), PXS_BAD_ARGUMENT, "pxs_style");
    REFUSED(pxs_world_overlaps(world, body, &filter, NULL, 0, &count), PXS_BAD_ARGUMENT, "64");
    REFUSED(pxs_world_teleport(world, body, INT32_MIN, 0), PXS_BAD_ARGUMENT, "out of range");
    REFUSED(pxs_shape_rect(0, UINT32_MAX, &none), PXS_BAD_ARGUMENT, "size");
    REFUSED(pxs_shape_from_text("\xff", &none), PXS_BAD_ARGUMENT, "UTF-8");
    REFUSED(pxs_shape_from_rgba(1, 1, (uint8_t[5]){0}, 5, &none), PXS_BAD_ARGUMENT, "5 bytes");

    REFUSED(pxs_world_move_body(world, body, NAN, 0, NULL), PXS_BAD_ARGUMENT, "NaN");
    REFUSED(pxs_world_move_along(world, body, INFINITY, NULL), PXS_BAD_ARGUMENT, "velocity");
    REFUSED(pxs_world_move_bouncing(world, body, 1, 0, NAN, 0, NULL), PXS_BAD_ARGUMENT, "0 to 1");
    REFUSED(pxs_world_move_platform_to(world, ground, NAN, 0, NULL), PXS_BAD_ARGUMENT, "position");
    REFUSED(pxs_world_turn_platform_to(world, ground, NAN, NULL), PXS_BAD_ARGUMENT, "NaN");
    REFUSED(pxs_world_set_surface_speed(world, ground, NAN), PXS_BAD_ARGUMENT, "NaN");
    REFUSED(pxs_world_pin_position(world, ground, NAN, 0, &(pxs_exact_point){0}), PXS_BAD_ARGUMENT,
            "position");
    REFUSED(pxs_input_with_stick(0, 0, NAN, &input), PXS_BAD_ARGUMENT, "NaN");

    OK(pxs_controller_new(body, &controller));
    REFUSED(pxs_world_set_rule(world, body, "slope_max", 1.5), PXS_BAD_SETTING, "slope_max");
    REFUSED(pxs_world_set_rule(world, body, "slide_steep", 2), PXS_BAD_SETTING, "slide_steep");
    REFUSED(pxs_controller_set_feel(controller, "run_speed", NAN), PXS_BAD_SETTING, "finite");
    REFUSED(pxs_controller_set_feel(controller, "runSpeed", 1), PXS_BAD_SETTING, "runSpeed");
    REFUSED(pxs_controller_set_velocity(controller, NAN, 0), PXS_BAD_ARGUMENT, "NaN");
    OK(pxs_controller_free(controller));
    OK(pxs_shape_free(shape));
    CHECK(none == NULL);
}

static void short_buffers(pxs_world *world, pxs_id body) {
    pxs_controller *pair[2], *loaded[2] = {NULL};
    pxs_world *copy = NULL;
    pxs_id id = 7;
    uint8_t bytes[4096];
    size_t count, size;
    REFUSED(pxs_world_get_colliders(world, &id, 1, &count), PXS_SHORT_BUFFER, "2 are needed");
    CHECK(id == 7 && count == 2);

    OK(pxs_controller_new(body, &pair[0]));
    pair[1] = pair[0];
    OK(pxs_world_save(world, pair, 2, bytes, sizeof bytes, &size));
    size_t live = pxs_live_handles();
    REFUSED(pxs_world_load(bytes, size, &copy, loaded, 1, &count), PXS_SHORT_BUFFER, "2 are");
    REFUSED(pxs_world_load(bytes, size, &copy, NULL, 0, &count), PXS_SHORT_BUFFER, "2 are");
    for (size_t cut = 0; cut < size; cut++)
        REFUSED(pxs_world_load(bytes, cut, &copy, loaded, 2, &count), PXS_BAD_SAVE, "save");
    CHECK(count == 2 && !copy && !loaded[0] && pxs_live_handles() == live);
    OK(pxs_controller_free(pair[0]));
}

enum { THREADS = 4, MOVES = 500 };

typedef struct {
    pxs_world *world;
    pxs_id body;
    int failures;
} job;

static void *work(void *argument) {
    job *it = argument;
    it->failures += *pxs_last_error() != 0;
    for (int i = 0; i < MOVES; i++) {
        pxs_world *clone = NULL;
        it->failures += pxs_world_move_body(it->world, it->body, 1, 0, NULL) != PXS_OK;
        it->failures += pxs_world_clone(it->world, &clone) != PXS_OK;
        it->failures += pxs_world_free(clone) != PXS_OK;
        it->failures += pxs_world_free(clone) != PXS_BAD_HANDLE;
    }
    return NULL;
}

static void threads_take_turns(pxs_world *world, pxs_id body) {
    pthread_t threads[THREADS];
    job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (job){world, body, 0};
        CHECK(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0 && jobs[i].failures == 0);
    CHECK(position(world, body).x == THREADS * MOVES);
}

void test_mistakes(void) {
    pxs_world *world = new_world();
    pxs_id ground = add(world, PXS_KIND_SOLID, rect(100, 8), 0, 12);
    pxs_id removed = add(world, PXS_KIND_BODY, rect(8, 12), 0, 0);
    OK(pxs_world_remove(world, removed));
    pxs_id body = add(world, PXS_KIND_BODY, rect(8, 12), 0, 0);
    pxs_checksum before = checksum(world);

    bad_pointers_and_handles(world, body);
    bad_values(world, ground, body, removed);
    short_buffers(world, body);
    CHECK(checksum(world) == before);
    threads_take_turns(world, body);
    OK(pxs_world_free(world));
}
