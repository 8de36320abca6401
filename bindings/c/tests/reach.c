// Searches, and enemies that follow a graph.
#include "tests.h"

static void the_keep_can_be_finished(void) {
    static pxs_input route[4096];
    pxs_stage *stage;
    pxs_search *search;
    pxs_reach *reach;
    pxs_goal goals[2] = {PXS_SIZED(pxs_goal)};
    pxs_key keys[2] = {PXS_SIZED(pxs_key)};
    pxs_object taken[2] = {PXS_SIZED(pxs_object)};
    pxs_hero hero = PXS_SIZED(pxs_hero);
    size_t count, ticks;
    float progress = 0;

    OK(pxs_stage_open("levels/keep.tmx", NULL, PXS_OPEN_LEVEL, &stage));
    OK(pxs_search_on_stage(stage, 0, &search));
    OK(pxs_search_add_exit(search, 32, 155));
    OK(pxs_search_add_goal(search, 2, 2));
    OK(pxs_search_set_air_control(search, false));
    while (progress < 1)
        OK(pxs_search_step(search, &progress));
    OK(pxs_search_run(search, &reach));
    OK(pxs_reach_get_goals(reach, goals, COUNT(goals), &count));
    OK(pxs_reach_get_keys(reach, keys, COUNT(keys), &count));
    CHECK(goals[0].is_reached && !goals[1].is_reached && count == 2 && keys[1].is_on_route);
    REFUSED(pxs_reach_get_locks_before(reach, 2, NULL, 0, &count), PXS_NOT_FOUND, "no key 2");
    REFUSED(pxs_reach_get_route(reach, 1, NULL, 0, &ticks), PXS_NOT_FOUND, "no route to goal 1");

    OK(pxs_reach_get_route(reach, 0, route, COUNT(route), &ticks));
    for (size_t tick = 0; tick < ticks; tick++)
        OK(pxs_stage_tick(stage, &route[tick], 1, NULL));
    OK(pxs_stage_get_hero(stage, 0, &hero));
    OK(pxs_stage_get_keys(stage, taken, COUNT(taken), &count));
    CHECK(ticks == goals[0].ticks && hero.x < 40 && hero.y > 150 && count == 2);
    CHECK(!strcmp(taken[0].class_name, "red_key") && !strcmp(taken[1].id, "23"));
    OK(pxs_reach_free(reach));
    OK(pxs_search_free(search));
    OK(pxs_stage_free(stage));
}

static pxs_reach *run(pxs_search *search, bool reaches_the_exit) {
    pxs_reach *reach;
    pxs_goal goal = PXS_SIZED(pxs_goal);
    size_t count;
    OK(pxs_search_run(search, &reach));
    OK(pxs_reach_get_goals(reach, &goal, 1, &count));
    CHECK(goal.is_reached == reaches_the_exit);
    return reach;
}

// Two shores, with a pit between them that is too wide to jump and too deep to leave.
static void a_world_of_ones_own(void) {
    pxs_world *world = new_world();
    pxs_controller *controller;
    pxs_search *search;
    add(world, PXS_KIND_SOLID, rect(16, 8), 0, 40);
    add(world, PXS_KIND_SOLID, rect(16, 8), 104, 40);
    add(world, PXS_KIND_SOLID, rect(120, 8), 0, 140);
    add(world, PXS_KIND_SOLID, rect(4, 200), -4, -52);
    add(world, PXS_KIND_SOLID, rect(4, 200), 120, -52);
    pxs_id ferry = add(world, PXS_KIND_ONE_WAY, rect(24, 4), 16, 40);
    pxs_id lava = add(world, PXS_KIND_SENSOR, rect(120, 4), 0, 136);
    pxs_id flag = add(world, PXS_KIND_SENSOR, rect(4, 4), 12, 36);
    OK(pxs_controller_new(add(world, PXS_KIND_BODY, rect(8, 12), 4, 28), &controller));
    OK(pxs_controller_set_feel(controller, "wall_jump", false));
    OK(pxs_search_new(world, controller, &search));
    OK(pxs_search_set_air_control(search, false));
    OK(pxs_search_add_bounds(search, 0, -52, 120, 200));
    OK(pxs_search_add_exit(search, 116, 36));

    pxs_reach *reach = run(search, false);
    pxs_ground ground[16] = {PXS_SIZED(pxs_ground)};
    pxs_point nearest;
    size_t count, reached = 0;
    bool found, is_complete;
    OK(pxs_reach_get_ground(reach, ground, COUNT(ground), &count));
    for (size_t i = 0; i < count; i++)
        reached += ground[i].is_reached;
    OK(pxs_reach_nearest(reach, 116, 130, &nearest, &found));
    OK(pxs_reach_is_complete(reach, &is_complete));
    CHECK(reached > 0 && reached < count && found && nearest.y == 128 && is_complete);
    OK(pxs_reach_free(reach));

    pxs_trap trap = PXS_SIZED(pxs_trap);
    OK(pxs_search_add_platform(search, ferry, (pxs_point[]){{16, 40}, {80, 40}}, 2, 4, false));
    OK(pxs_search_set_tick(search, 0));
    OK(pxs_search_add_checkpoint(search, flag));
    OK(pxs_reach_get_traps(reach = run(search, true), &trap, 1, &count));
    CHECK(count == 1 && trap.y == 128);
    OK(pxs_reach_free(reach));
    OK(pxs_search_add_hazard(search, lava));
    OK(pxs_reach_get_traps(reach = run(search, true), &trap, 1, &count));
    CHECK(count == 0);
    OK(pxs_reach_free(reach));

    uint64_t ticks;
    OK(pxs_search_set_budget(search, 10, 200));
    OK(pxs_reach_is_complete(reach = run(search, false), &is_complete));
    OK(pxs_reach_get_ticks_played(reach, &ticks));
    CHECK(!is_complete && ticks > 0);
    OK(pxs_reach_free(reach));
    OK(pxs_search_free(search));
    OK(pxs_controller_free(controller));
    OK(pxs_world_free(world));
}

static void a_key_behind_its_own_lock(void) {
    pxs_world *world = new_world();
    pxs_controller *controller;
    pxs_search *search;
    pxs_key found = PXS_SIZED(pxs_key);
    size_t count;
    add(world, PXS_KIND_SOLID, rect(40, 4), 0, 0);
    add(world, PXS_KIND_SOLID, rect(40, 4), 0, 16);
    add(world, PXS_KIND_SOLID, rect(4, 20), -4, 0);
    add(world, PXS_KIND_SOLID, rect(4, 20), 40, 0);
    pxs_id lock = add(world, PXS_KIND_SOLID, rect(4, 12), 16, 4), in_the_way;
    pxs_id key = add(world, PXS_KIND_SENSOR, rect(4, 4), 30, 12);
    OK(pxs_controller_new(add(world, PXS_KIND_BODY, rect(8, 12), 0, 4), &controller));
    OK(pxs_search_new(world, controller, &search));
    OK(pxs_search_add_lock(search, lock, &key, 1));
    OK(pxs_search_add_exit(search, 38, 12));
    pxs_reach *reach = run(search, false);
    OK(pxs_reach_get_keys(reach, &found, 1, &count));
    OK(pxs_reach_get_locks_before(reach, 0, &in_the_way, 1, &count));
    CHECK(found.id == key && found.is_behind_own_lock && count == 1 && in_the_way == lock);
    OK(pxs_reach_free(reach));
    OK(pxs_search_free(search));
    OK(pxs_controller_free(controller));
    OK(pxs_world_free(world));
}

static void a_follower_climbs_a_ladder(void) {
    const char *map =
        "........\n...T----\n...H....\n...H....\n...H....\n...H....\n@..H....\n########";
    pxs_stage *stage;
    pxs_world *world;
    pxs_controller *controller;
    pxs_search *search;
    pxs_graph *graph;
    pxs_follower *first, *follower;
    pxs_hero hero = PXS_SIZED(pxs_hero);
    uint32_t ticks;
    size_t count;
    bool found, is_complete, has_arrived = false;

    OK(pxs_stage_from_text(map, NULL, PXS_OPEN_LEVEL, &stage));
    OK(pxs_stage_get_world(stage, &world));
    OK(pxs_stage_get_controller(stage, 0, &controller));
    OK(pxs_search_on_stage(stage, 0, &search));
    OK(pxs_search_build_graph(search, &graph));
    OK(pxs_graph_is_complete(graph, &is_complete));
    OK(pxs_graph_path(graph, 4, 56, 52, 8, NULL, 0, &count));
    OK(pxs_graph_ticks_between(graph, 4, 56, 52, 8, &ticks, &found));
    CHECK(is_complete && count > 1 && found && ticks > 30);
    OK(pxs_follower_new(&first));
    OK(pxs_follower_set_budget(first, 400));
    OK(pxs_follower_clone(first, &follower));
    for (uint64_t tick = 0; tick < 300 && !has_arrived; tick++) {
        pxs_input input;
        OK(pxs_follower_steer(follower, graph, world, controller, 52, 8, tick, &input));
        OK(pxs_stage_tick(stage, &input, 1, NULL));
        OK(pxs_follower_has_arrived(follower, &has_arrived));
    }
    OK(pxs_stage_get_hero(stage, 0, &hero));
    CHECK(has_arrived && hero.x == 52 && hero.y == 8);
    OK(pxs_follower_free(first));
    OK(pxs_follower_free(follower));
    OK(pxs_graph_free(graph));
    OK(pxs_search_free(search));
    OK(pxs_stage_free(stage));
}

void test_reach(void) {
    the_keep_can_be_finished();
    a_world_of_ones_own();
    a_key_behind_its_own_lock();
    a_follower_climbs_a_ladder();
}
