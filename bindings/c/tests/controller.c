// A game's own controller.
#include "tests.h"

typedef struct {
    pxs_world *world;
    pxs_controller *controller;
    pxs_id ground, body;
} game;

// An oval that stands at 50, 100.
static game begin(void) {
    game it;
    pxs_shape *oval;
    OK(pxs_shape_ellipse(8, 12, &oval));
    OK(pxs_shape_set_origin(oval, 4, 12));
    it.world = new_world();
    it.ground = add(it.world, PXS_KIND_SOLID, rect(400, 8), 0, 100);
    it.body = add(it.world, PXS_KIND_BODY, oval, 50, 100);
    OK(pxs_controller_new(it.body, &it.controller));
    OK(pxs_controller_update(it.controller, it.world, 0, NULL));
    return it;
}

static void end(game it) {
    OK(pxs_controller_free(it.controller));
    OK(pxs_world_free(it.world));
}

static pxs_controller_state hold(game it, pxs_input input, int ticks) {
    pxs_controller_state state = PXS_SIZED(pxs_controller_state);
    while (ticks--)
        OK(pxs_controller_update(it.controller, it.world, input, NULL));
    OK(pxs_controller_get_state(it.controller, &state));
    return state;
}

static void feel_and_abilities(void) {
    game it = begin();
    pxs_value value = PXS_SIZED(pxs_value);
    OK(pxs_controller_set_feel(it.controller, "jump_height", 40));
    OK(pxs_controller_set_feel(it.controller, "air_jumps", 1));
    OK(pxs_controller_set_feel(it.controller, "dash_ticks", 8));
    CHECK(hold(it, PXS_BUTTON_JUMP, 1).jumped == PXS_JUMP_FLOOR);
    hold(it, PXS_BUTTON_JUMP, 14);
    CHECK(position(it.world, it.body).y == 60 && hold(it, 0, 1).air_jumps_left == 1);
    CHECK(hold(it, PXS_BUTTON_JUMP, 1).jumped == PXS_JUMP_AIR);
    OK(pxs_controller_set_facing(it.controller, PXS_SIDE_LEFT));
    pxs_controller_state state = hold(it, PXS_BUTTON_DASH, 1);
    CHECK(state.dashed && !state.can_dash && state.velocity.x == -4 && state.body == it.body);
    OK(pxs_controller_refill(it.controller));
    CHECK(hold(it, 0, 8).can_dash);
    while (!state.landed)
        state = hold(it, 0, 1);
    CHECK(state.landing_velocity.y == 3 && state.stance == PXS_STANCE_GROUNDED);

    OK(pxs_controller_reset_feel(it.controller, "jump_height"));
    OK(pxs_controller_get_feel(it.controller, "jump_height", &value));
    CHECK(value.kind == PXS_TYPE_NUMBER && value.number == 28);
    OK(pxs_controller_get_feel(it.controller, "ticks_to_stop", &value));
    CHECK(value.kind == PXS_TYPE_NONE && *value.text == 0);

    pxs_input half;
    OK(pxs_input_with_stick(PXS_BUTTON_NONE, 0.5f, 0, &half));
    CHECK(hold(it, half, 30).velocity.x == 0.75f);
    OK(pxs_controller_set_velocity(it.controller, 0, 0));
    OK(pxs_controller_ignore_buttons(it.controller, 5));
    CHECK(hold(it, PXS_BUTTON_RIGHT, 5).velocity.x == 0);
    OK(pxs_controller_add_velocity(it.controller, 1, 0));
    CHECK(hold(it, 0, 0).velocity.x == 1);

    pxs_shape *low = rect(8, 6);
    OK(pxs_controller_set_crouch(it.controller, low));
    OK(pxs_shape_free(low));
    CHECK(hold(it, PXS_BUTTON_DOWN, 2).is_crouching);
    OK(pxs_controller_set_crouch(it.controller, NULL));
    CHECK(!hold(it, PXS_BUTTON_DOWN, 2).is_crouching);

    pxs_moved moved = PXS_SIZED(pxs_moved);
    OK(pxs_controller_drive(it.controller, it.world, 0, -20, &moved));
    OK(pxs_controller_jump(it.controller));
    CHECK(moved.y == 80 && hold(it, 0, 1).jumped == PXS_JUMP_FORCED);
    end(it);
}

static void a_moving_ladder_and_water(void) {
    game it = begin();
    pxs_id ladder = add(it.world, PXS_KIND_SENSOR, rect(8, 80), 46, 20);
    OK(pxs_world_set_tag(it.world, ladder, 7));
    OK(pxs_controller_set_ladders(it.controller, 7));
    CHECK(hold(it, PXS_BUTTON_UP, 1).grabbed == ladder);
    for (int tick = 0; tick < 20; tick++) {
        OK(pxs_world_move_platform(it.world, ladder, 1, 0, NULL));
        CHECK(hold(it, PXS_BUTTON_UP, 1).stance == PXS_STANCE_CLIMBING);
    }
    CHECK(position(it.world, it.body).x == 70 && position(it.world, it.body).y < 82);
    OK(pxs_controller_set_ladders(it.controller, 0));
    OK(pxs_controller_set_water(it.controller, 7));
    CHECK(hold(it, 0, 2).stance == PXS_STANCE_SWIMMING);
    end(it);
}

static void a_rope_in_a_rollback(void) {
    game it = begin(), saved = it;
    pxs_id beam = add(it.world, PXS_KIND_SOLID, rect(200, 4), 0, 0);
    pxs_point rope[4];
    pxs_checksum sums[2];
    size_t count;
    OK(pxs_world_teleport(it.world, it.body, 50, 50));
    OK(pxs_controller_hook(it.controller, it.world, beam, 90, 3));
    CHECK(hold(it, 0, 10).stance == PXS_STANCE_SWINGING && hold(it, 0, 0).rope_length > 50);
    OK(pxs_controller_get_rope(it.controller, it.world, rope, COUNT(rope), &count));
    CHECK(count == 1 && rope[0].x == 90);

    OK(pxs_world_clone(it.world, &saved.world));
    OK(pxs_controller_clone(it.controller, &saved.controller));
    OK(pxs_controller_unhook(it.controller));
    CHECK(hold(it, 0, 5).rope_length == 0);
    OK(pxs_world_copy_from(it.world, saved.world));
    OK(pxs_controller_copy_from(it.controller, saved.controller));
    hold(it, PXS_BUTTON_RIGHT, 30);
    hold(saved, PXS_BUTTON_RIGHT, 30);
    OK(pxs_controller_get_checksum(it.controller, &sums[0]));
    OK(pxs_controller_get_checksum(saved.controller, &sums[1]));
    CHECK(sums[0] == sums[1] && checksum(it.world) == checksum(saved.world));
    CHECK(position(it.world, it.body).x > 90);
    end(saved);
    end(it);
}

void test_controller(void) {
    feel_and_abilities();
    a_moving_ladder_and_water();
    a_rope_in_a_rollback();
}
