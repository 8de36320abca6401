// Level files, and the stage that runs them.
#include "tests.h"

static const char WORLD[] =
    "{\"maps\": [{\"fileName\": \"a.tmx\", \"x\": 0, \"y\": 0},"
    "{\"fileName\": \"gone.tmx\", \"x\": 0, \"y\": 900},"
    "{\"fileName\": \"b.tmx\", \"x\": 800, \"y\": 0}], \"type\": \"world\"}";
static const char ROOM[] =
    "<map version='1.10' orientation='orthogonal' width='20' height='8' tilewidth='8' "
    "tileheight='8'><properties><property name='music' value='caf\xc3\xa9'/></properties>"
    "<objectgroup name='collision'><object id='1' x='0' y='56' width='160' height='8'/>"
    "</objectgroup><objectgroup name='things'><object id='2' name='player' x='16' y='56'><point/>"
    "</object><object id='3' class='coin' x='40' y='48' width='8' height='8'><properties>"
    "<property name='worth' type='int' value='5'/><property name='glow' type='class'><properties>"
    "<property name='on' type='bool' value='true'/></properties></property></properties></object>"
    "<object id='4' name='patrol' x='80' y='8'><polyline points='0,0 30,4'/></object>"
    "</objectgroup></map>";

static pxs_hero hero_of(const pxs_stage *stage, pxs_index number) {
    pxs_hero hero = PXS_SIZED(pxs_hero);
    OK(pxs_stage_get_hero(stage, number, &hero));
    return hero;
}

static pxs_checksum sum_of(const pxs_stage *stage) {
    pxs_checksum sum;
    OK(pxs_stage_get_checksum(stage, &sum));
    return sum;
}

// Holds the first hero's buttons until an event comes.
static pxs_event until(pxs_stage *stage, pxs_input input, pxs_event_kind kind) {
    for (int tick = 0;; tick++) {
        pxs_event events[16] = {PXS_SIZED(pxs_event)};
        uint32_t told;
        size_t count;
        CHECK(tick < 600);
        OK(pxs_stage_tick(stage, &input, 1, &told));
        if (told > 1)
            REFUSED(pxs_stage_get_events(stage, events, 1, &count), PXS_SHORT_BUFFER, "room for 1");
        OK(pxs_stage_get_events(stage, events, COUNT(events), &count));
        CHECK(count == told);
        for (size_t i = 0; i < count; i++)
            if (events[i].kind == kind)
                return events[i];
    }
}

static pxs_stage *read_rooms(void) {
    pxs_files *files;
    pxs_stage *stage;
    pxs_status status;
    char path[64];
    size_t length;
    OK(pxs_files_new(&files));
    while ((status = pxs_stage_read(files, "maps/all.world", NULL, PXS_OPEN_ROOMS, &stage))) {
        CHECK(status == PXS_NEEDS_FILE);
        OK(pxs_files_get_wanted(files, path, sizeof path, &length));
        CHECK(length == strlen(path) + 1 && !strncmp(path, "maps/", 5));
        const char *text = strstr(path, ".world") ? WORLD : ROOM;
        if (strstr(path, "gone"))
            OK(pxs_files_add_missing(files, path, "not in the archive"));
        else
            OK(pxs_files_add(files, path, (const uint8_t *)text, strlen(text)));
    }
    OK(pxs_files_free(files));
    return stage;
}

static void rooms_and_objects(void) {
    pxs_stage *stage = read_rooms();
    pxs_room rooms[2] = {PXS_SIZED(pxs_room)};
    pxs_object objects[4] = {PXS_SIZED(pxs_object)};
    pxs_value values[2] = {PXS_SIZED(pxs_value)};
    pxs_thing thing = PXS_SIZED(pxs_thing);
    pxs_point path[2];
    pxs_index named, at;
    pxs_id coin;
    char warnings[512];
    size_t count;
    bool found;

    OK(pxs_stage_get_warnings(stage, warnings, sizeof warnings, &count));
    CHECK(strstr(warnings, "left out") && strstr(warnings, "not in the archive"));
    OK(pxs_stage_get_rooms(stage, rooms, COUNT(rooms), &count));
    CHECK(count == 2 && rooms[0].is_loaded && !rooms[1].is_loaded && rooms[1].offset.x == 800);
    OK(pxs_stage_room_named(stage, rooms[1].name, &named));
    OK(pxs_stage_room_at(stage, 400, 0, &at));
    CHECK(named == 1 && at == -1 && rooms[1].bounds.x == 800 && rooms[1].tile_size == 8);

    OK(pxs_stage_get_objects(stage, 1, objects, COUNT(objects), &count));
    OK(pxs_stage_get_path(stage, 1, objects[3].index, path, COUNT(path), &count));
    CHECK(!strcmp(objects[3].name, "patrol") && count == 2 && path[1].x == 110);
    OK(pxs_stage_get_property(stage, 0, -1, "music", values, &found));
    CHECK(found && !strcmp(values[0].text, "caf\xc3\xa9"));

    OK(pxs_stage_enter_room(stage, 0, 1, 16, 56));
    OK(pxs_stage_with_role(stage, PXS_ROLE_PICKUP, NULL, 0, &count));
    CHECK(until(stage, 0, PXS_EVENT_ROOM_LOADED).room == 1 && hero_of(stage, 0).x == 816);
    OK(pxs_stage_with_role(stage, PXS_ROLE_PICKUP, &coin, 1, &count));
    OK(pxs_stage_get_thing(stage, coin, &thing));
    pxs_event event = until(stage, PXS_BUTTON_RIGHT, PXS_EVENT_COLLECTED);
    CHECK(event.collider == coin && event.hero == 0 && event.role == PXS_ROLE_PICKUP);
    CHECK(thing.room == 1 && event.room == 1 && thing.object == event.object);
    OK(pxs_stage_get_object(stage, event.room, event.object, objects));
    OK(pxs_stage_get_properties(stage, event.room, event.object, values, COUNT(values), &count));
    CHECK(!strcmp(objects[0].class_name, "coin") && count == 2 && hero_of(stage, 0).pickups == 1);
    CHECK(!strcmp(values[0].name, "glow.on") && values[0].kind == PXS_TYPE_BOOL);
    CHECK(!strcmp(values[1].name, "worth") && values[1].number == 5);
    REFUSED(pxs_stage_get_thing(stage, coin, &thing), PXS_STALE_ID, "stale");
    REFUSED(pxs_stage_get_object(stage, 0, 4, objects), PXS_NOT_FOUND, "no object 4");
    OK(pxs_stage_free(stage));
}

static void heroes_lifts_and_saves(void) {
    const char *settings = "version = 1\n[hero]\nshape = { ellipse = [10, 14] }";
    pxs_stage *stage, *clone, *other;
    pxs_world *world;
    pxs_controller *controller, *again;
    pxs_controller_state state = PXS_SIZED(pxs_controller_state);
    pxs_value value = PXS_SIZED(pxs_value);
    pxs_moved moved = PXS_SIZED(pxs_moved);
    pxs_shape *plank = rect(32, 4);
    pxs_point route[] = {{40, 192}, {40, 120}};
    pxs_id lift, spikes, ids[4];
    pxs_index second, heroes[2];
    size_t count;

    OK(pxs_stage_open("levels/lifts.tmx", settings, PXS_OPEN_LEVEL, &stage));
    OK(pxs_stage_get_world(stage, &world));
    OK(pxs_stage_get_controller(stage, 0, &controller));
    OK(pxs_stage_get_controller(stage, 0, &again));
    CHECK(controller == again && position(world, hero_of(stage, 0).body).x == 56);
    OK(pxs_stage_clone(stage, &clone));

    until(stage, PXS_BUTTON_RIGHT | PXS_BUTTON_UP, PXS_EVENT_GRABBED);
    OK(pxs_controller_get_state(controller, &state));
    OK(pxs_stage_get_hero_sensors(stage, 0, ids, COUNT(ids), &count));
    CHECK(state.stance == PXS_STANCE_CLIMBING && count == 1 && ids[0] == state.grabbed);
    OK(pxs_stage_copy_from(stage, clone));
    OK(pxs_controller_get_state(controller, &state));
    CHECK(state.stance != PXS_STANCE_CLIMBING && sum_of(stage) == sum_of(clone));

    OK(pxs_stage_add_lift(stage, PXS_KIND_ONE_WAY, plank, route, 2, 1, false, PXS_ROLE_NONE,
                          &lift));
    OK(pxs_stage_add(stage, PXS_KIND_SENSOR, plank, 40, 120, PXS_ROLE_HAZARD, &spikes));
    OK(pxs_stage_get_lifts(stage, ids, COUNT(ids), &count));
    OK(pxs_stage_set_checkpoint(stage, 0, 100, 192));
    OK(pxs_stage_teleport(stage, 0, 56, 180));
    CHECK(count == 4 && until(stage, 0, PXS_EVENT_LANDED).collider == lift);
    OK(pxs_stage_get_hero_move(stage, 0, &moved));
    CHECK(moved.floor == lift && until(stage, 0, PXS_EVENT_DIED).collider == spikes);
    CHECK(!hero_of(stage, 0).is_alive && until(stage, 0, PXS_EVENT_RESPAWNED).x == 100);

    OK(pxs_stage_set(stage, "air_jumps", "2"));
    OK(pxs_controller_set_feel(controller, "dash_ticks", 8));
    OK(pxs_stage_get(stage, "hero.spawn", &value));
    CHECK(!strcmp(value.text, "[56,192]"));
    OK(pxs_controller_get_feel(controller, "air_jumps", &value));
    CHECK(value.number == 2 && until(stage, PXS_BUTTON_DASH, PXS_EVENT_DASHED).hero == 0);
    OK(pxs_controller_hook(controller, world, lift, 50, 150));
    OK(pxs_stage_add_hero(stage, 420, 192, &second));
    OK(pxs_stage_kill(stage, second));
    CHECK(second == 1 && until(stage, 0, PXS_EVENT_DIED).hero == 1);

    uint8_t bytes[4096];
    char name[32];
    size_t size;
    uint64_t ticks;
    pxs_rect bounds;
    OK(pxs_stage_save(stage, bytes, sizeof bytes, &size));
    OK(pxs_stage_level_of_save(bytes, size, name, sizeof name, &count));
    OK(pxs_stage_load(clone, bytes, size));
    OK(pxs_stage_get_ticks(clone, &ticks));
    OK(pxs_stage_get_bounds(clone, &bounds));
    CHECK(sum_of(clone) == sum_of(stage) && strstr(name, "lifts") && ticks > 60);
    CHECK(hero_of(clone, 0).deaths == 1 && bounds.width == 640);
    OK(pxs_stage_from_text("..\n##", NULL, PXS_OPEN_WITHOUT_HEROES, &other));
    REFUSED(pxs_stage_load(other, bytes, size), PXS_BAD_SAVE, "level");
    REFUSED(pxs_stage_load(clone, bytes, size - 1), PXS_BAD_SAVE, "damaged");

    REFUSED(pxs_world_free(world), PXS_WRONG_KIND, "belongs to a stage");
    REFUSED(pxs_world_copy_from(world, world), PXS_WRONG_KIND, "belongs to a stage");
    REFUSED(pxs_controller_free(controller), PXS_WRONG_KIND, "stage's hero");
    REFUSED(pxs_controller_update(controller, world, 0, NULL), PXS_WRONG_KIND, "stage's hero");
    REFUSED(pxs_stage_set(stage, "air_jumps", "-1"), PXS_BAD_SETTING, "air_jumps");
    REFUSED(pxs_stage_tick(stage, (pxs_input[3]){0}, 3, NULL), PXS_NOT_FOUND, "hero");
    REFUSED(pxs_stage_kill(stage, -1), PXS_NOT_FOUND, "no hero -1");
    CHECK(sum_of(clone) == sum_of(stage));

    OK(pxs_stage_remove_hero(stage, 0));
    OK(pxs_stage_get_heroes(stage, heroes, COUNT(heroes), &count));
    CHECK(count == 1 && heroes[0] == 1);
    REFUSED(pxs_controller_jump(controller), PXS_NOT_FOUND, "hero");
    OK(pxs_stage_free(stage));
    REFUSED(pxs_controller_jump(controller), PXS_BAD_HANDLE, "freed");
    REFUSED(pxs_world_remove(world, lift), PXS_BAD_HANDLE, "freed");
    OK(pxs_stage_free(clone));
    OK(pxs_stage_free(other));
    OK(pxs_shape_free(plank));
}

void test_stage(void) {
    pxs_stage *stage = NULL;
    REFUSED(pxs_stage_open("nowhere.tmx", NULL, 0, &stage), PXS_BAD_LEVEL, "nowhere.tmx");
    REFUSED(pxs_stage_open("levels/keep.tmx", "[", 0, &stage), PXS_BAD_SETTING, "line 1");
    REFUSED(pxs_stage_open("levels/keep.tmx", NULL, 3, &stage), PXS_BAD_ARGUMENT, "pxs_open");
    REFUSED(pxs_stage_from_text("..\n##", NULL, 0, &stage), PXS_BLOCKED, "no spawn");
    CHECK(stage == NULL);
    rooms_and_objects();
    heroes_lifts_and_saves();
}
