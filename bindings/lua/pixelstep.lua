-- pixelstep moves 2D characters against pixel-exact scenery. This is its skin for LuaJIT and LÖVE,
-- and docs/lua.md is its manual. Licence: MIT or Apache-2.0.

local bit = require("bit")
local ffi = require("ffi")

---@class pixelstep
local pixelstep = {}

-- Generated from the C API by bindings/c/generate, down to the next such line.
-- stylua: ignore start
-- luacheck: push no max line length
local DECLARATIONS = [[
typedef struct pxs_controller pxs_controller;
typedef struct pxs_files pxs_files;
typedef struct pxs_follower pxs_follower;
typedef struct pxs_graph pxs_graph;
typedef struct pxs_reach pxs_reach;
typedef struct pxs_search pxs_search;
typedef struct pxs_shape pxs_shape;
typedef struct pxs_stage pxs_stage;
typedef struct pxs_world pxs_world;
typedef uint32_t pxs_input;
typedef uint64_t pxs_checksum;
typedef uint64_t pxs_id;
typedef uint32_t pxs_layers;
typedef int32_t pxs_index;
typedef int32_t pxs_status;
typedef int32_t pxs_kind;
typedef int32_t pxs_side;
typedef int32_t pxs_stance;
typedef int32_t pxs_jump;
typedef int32_t pxs_style;
typedef int32_t pxs_type;
typedef int32_t pxs_open;
typedef int32_t pxs_event_kind;
typedef int32_t pxs_role;
typedef int32_t pxs_button;
typedef struct { int32_t x; int32_t y; } pxs_point;
typedef struct { int32_t x; int32_t y; uint32_t width; uint32_t height; } pxs_rect;
typedef struct { uint32_t size; pxs_rect frame; pxs_rect bounds; uint64_t pixel_count; } pxs_shape_info;
typedef struct { pxs_point from; pxs_point to; } pxs_edge;
typedef struct { float x; float y; } pxs_vector;
typedef struct { uint32_t size; pxs_kind kind; int32_t x; int32_t y; pxs_rect frame; uint64_t tag; pxs_id attached_to; pxs_layers layers; pxs_layers mask; pxs_side down; float surface_speed; float angle; pxs_vector velocity; bool enabled; } pxs_collider_info;
typedef struct { double x; double y; } pxs_exact_point;
typedef struct { uint32_t size; int32_t x; int32_t y; bool at_ledge; bool stuck; pxs_id floor; pxs_id blocked_x; pxs_id blocked_y; pxs_side side_x; pxs_side side_y; uint32_t sensor_count; uint32_t encounter_count; } pxs_moved;
typedef struct { uint32_t size; int32_t x; int32_t y; pxs_side side; pxs_id hit; pxs_vector velocity; uint32_t sensor_count; uint32_t encounter_count; bool at_rest; bool stuck; } pxs_bounced;
typedef struct { uint32_t size; int32_t x; int32_t y; pxs_side side; pxs_id blocked; pxs_id floor; pxs_vector tangent; uint32_t sensor_count; uint32_t encounter_count; bool at_ledge; bool stuck; } pxs_moved_along;
typedef struct { uint32_t size; int32_t x; int32_t y; uint32_t crushed_count; uint32_t encounter_count; } pxs_platform_moved;
typedef struct { uint32_t size; pxs_side side; pxs_id body; pxs_id other; } pxs_encounter;
typedef struct { int32_t rise; int32_t run; } pxs_slope;
typedef struct { uint32_t size; int32_t x; int32_t y; pxs_rect area; pxs_vector normal; pxs_id id; } pxs_contact;
typedef struct { uint32_t size; uint32_t kinds; pxs_layers layers; pxs_id excluded[8]; } pxs_filter;
typedef struct { uint32_t size; int32_t x; int32_t y; pxs_side face; pxs_id id; } pxs_hit;
typedef struct { uint32_t size; pxs_stance stance; pxs_id body; pxs_vector velocity; pxs_side down; float rope_length; uint8_t air_jumps_left; bool can_dash; bool is_crouching; bool dashed; bool dropped; bool landed; pxs_vector landing_velocity; pxs_jump jumped; pxs_id grabbed; pxs_id bumped; } pxs_controller_state;
typedef struct { uint32_t size; pxs_type kind; double number; const char *text; const char *name; } pxs_value;
typedef struct { uint32_t size; pxs_event_kind kind; pxs_id collider; pxs_role role; pxs_index hero; pxs_index room; pxs_index object; int32_t x; int32_t y; } pxs_event;
typedef struct { uint32_t size; int32_t x; int32_t y; pxs_index room; pxs_id body; pxs_point checkpoint; uint32_t deaths; uint32_t pickups; bool is_alive; } pxs_hero;
typedef struct { uint32_t size; uint32_t tile_size; const char *name; pxs_rect bounds; pxs_point offset; bool is_loaded; } pxs_room;
typedef struct { uint32_t size; pxs_index room; pxs_index index; float rotation; const char *id; const char *name; const char *class_name; const char *layer; const char *tileset; uint32_t tile; pxs_rect bounds; bool flip_x; bool flip_y; } pxs_object;
typedef struct { uint32_t size; pxs_role role; const char *name; const char *material; pxs_index room; pxs_index object; } pxs_thing;
typedef struct { uint32_t size; int32_t x; int32_t y; bool is_reached; bool is_over_roof; uint64_t ticks; } pxs_goal;
typedef struct { uint32_t size; bool is_reached; bool is_on_route; bool is_behind_own_lock; pxs_id id; uint64_t ticks; } pxs_key;
typedef struct { uint32_t size; pxs_point first; pxs_point last; bool is_reached; bool is_in_trap; } pxs_ground;
typedef struct { uint32_t size; int32_t x; int32_t y; pxs_rect area; bool needs_key; bool has_checkpoint; } pxs_trap;
size_t pxs_live_handles();
const char *pxs_last_error();
pxs_status pxs_input_with_stick(pxs_input input, float x, float y, pxs_input *result);
pxs_status pxs_shape_rect(uint32_t width, uint32_t height, pxs_shape **shape);
pxs_status pxs_shape_ellipse(uint32_t width, uint32_t height, pxs_shape **shape);
pxs_status pxs_shape_empty(uint32_t width, uint32_t height, pxs_shape **shape);
pxs_status pxs_shape_polygon(const pxs_point *corners, size_t count, pxs_shape **shape);
pxs_status pxs_shape_from_text(const char *text, pxs_shape **shape);
pxs_status pxs_shape_from_alpha(uint32_t width, uint32_t height, const uint8_t *bytes, size_t count, pxs_shape **shape);
pxs_status pxs_shape_from_rgba(uint32_t width, uint32_t height, const uint8_t *bytes, size_t count, pxs_shape **shape);
pxs_status pxs_shape_clone(pxs_shape *shape, pxs_shape **clone);
pxs_status pxs_shape_rotated(pxs_shape *shape, float degrees, pxs_shape **rotated);
pxs_status pxs_shape_free(pxs_shape *shape);
pxs_status pxs_shape_set_origin(pxs_shape *shape, int32_t x, int32_t y);
pxs_status pxs_shape_flip_x(pxs_shape *shape);
pxs_status pxs_shape_flip_y(pxs_shape *shape);
pxs_status pxs_shape_fill(pxs_shape *shape, pxs_shape *brush, int32_t x, int32_t y, uint64_t *changed);
pxs_status pxs_shape_carve(pxs_shape *shape, pxs_shape *brush, int32_t x, int32_t y, uint64_t *changed);
pxs_status pxs_shape_get_info(pxs_shape *shape, pxs_shape_info *info);
pxs_status pxs_shape_contains(pxs_shape *shape, int32_t x, int32_t y, bool *contains);
pxs_status pxs_shape_get_spans(pxs_shape *shape, pxs_rect *spans, size_t capacity, size_t *count);
pxs_status pxs_shape_get_spans_in(pxs_shape *shape, int32_t x, int32_t y, uint32_t width, uint32_t height, pxs_rect *spans, size_t capacity, size_t *count);
pxs_status pxs_shape_get_outline(pxs_shape *shape, pxs_edge *edges, size_t capacity, size_t *count);
pxs_status pxs_world_new(pxs_world **world);
pxs_status pxs_world_clone(pxs_world *world, pxs_world **clone);
pxs_status pxs_world_copy_from(pxs_world *world, pxs_world *source);
pxs_status pxs_world_free(pxs_world *world);
pxs_status pxs_world_get_checksum(pxs_world *world, pxs_checksum *checksum);
pxs_status pxs_world_save(pxs_world *world, pxs_controller **controllers, size_t controller_count, uint8_t *bytes, size_t capacity, size_t *count);
pxs_status pxs_world_load(const uint8_t *bytes, size_t byte_count, pxs_world **world, pxs_controller **controllers, size_t capacity, size_t *count);
pxs_status pxs_world_add(pxs_world *world, pxs_kind kind, pxs_shape *shape, int32_t x, int32_t y, pxs_id *id);
pxs_status pxs_world_remove(pxs_world *world, pxs_id id);
pxs_status pxs_world_contains(pxs_world *world, pxs_id id, bool *contains);
pxs_status pxs_world_get_colliders(pxs_world *world, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_get_collider(pxs_world *world, pxs_id id, pxs_collider_info *info);
pxs_status pxs_world_get_position(pxs_world *world, pxs_id id, pxs_point *position);
pxs_status pxs_world_get_exact_position(pxs_world *world, pxs_id id, pxs_exact_point *position);
pxs_status pxs_world_get_shape(pxs_world *world, pxs_id id, pxs_shape **shape);
pxs_status pxs_world_get_original_shape(pxs_world *world, pxs_id id, pxs_shape **shape);
pxs_status pxs_world_teleport(pxs_world *world, pxs_id id, int32_t x, int32_t y);
pxs_status pxs_world_set_tag(pxs_world *world, pxs_id id, uint64_t tag);
pxs_status pxs_world_set_layers(pxs_world *world, pxs_id id, pxs_layers layers);
pxs_status pxs_world_set_mask(pxs_world *world, pxs_id id, pxs_layers mask);
pxs_status pxs_world_set_enabled(pxs_world *world, pxs_id id, bool enabled);
pxs_status pxs_world_set_down(pxs_world *world, pxs_id id, pxs_side down);
pxs_status pxs_world_set_surface_speed(pxs_world *world, pxs_id id, float speed);
pxs_status pxs_world_set_shape(pxs_world *world, pxs_id id, pxs_shape *shape);
pxs_status pxs_world_fit_shape(pxs_world *world, pxs_id id, pxs_shape *shape);
pxs_status pxs_world_carve(pxs_world *world, pxs_id id, pxs_shape *brush, int32_t x, int32_t y, uint64_t *changed);
pxs_status pxs_world_fill(pxs_world *world, pxs_id id, pxs_shape *brush, int32_t x, int32_t y, uint64_t *changed);
pxs_status pxs_world_attach(pxs_world *world, pxs_id id, pxs_id holder);
pxs_status pxs_world_fasten(pxs_world *world, pxs_id id, pxs_id holder);
pxs_status pxs_world_detach(pxs_world *world, pxs_id id);
pxs_status pxs_world_pin(pxs_world *world, pxs_id id, int32_t x, int32_t y, pxs_exact_point *pin);
pxs_status pxs_world_pin_position(pxs_world *world, pxs_id id, double pin_x, double pin_y, pxs_exact_point *position);
pxs_status pxs_world_move_body(pxs_world *world, pxs_id id, float vx, float vy, pxs_moved *moved);
pxs_status pxs_world_move_straight(pxs_world *world, pxs_id id, float vx, float vy, pxs_moved *moved);
pxs_status pxs_world_preview_move(pxs_world *world, pxs_id id, float vx, float vy, pxs_moved *moved);
pxs_status pxs_world_move_bouncing(pxs_world *world, pxs_id id, float vx, float vy, float bounciness, float friction, pxs_bounced *bounced);
pxs_status pxs_world_move_along(pxs_world *world, pxs_id id, float speed, pxs_moved_along *moved);
pxs_status pxs_world_move_along_floor(pxs_world *world, pxs_id id, float speed, pxs_moved_along *moved);
pxs_status pxs_world_move_platform(pxs_world *world, pxs_id id, float vx, float vy, pxs_platform_moved *moved);
pxs_status pxs_world_move_platform_to(pxs_world *world, pxs_id id, double x, double y, pxs_platform_moved *moved);
pxs_status pxs_world_turn_platform_to(pxs_world *world, pxs_id id, float degrees, pxs_platform_moved *moved);
pxs_status pxs_world_reshape_platform(pxs_world *world, pxs_id id, pxs_shape *shape, pxs_platform_moved *moved);
pxs_status pxs_world_drop_through(pxs_world *world, pxs_id id, bool *dropped);
pxs_status pxs_world_unstick(pxs_world *world, pxs_id id, uint8_t radius, pxs_point *position, bool *found);
pxs_status pxs_world_get_sensors(pxs_world *world, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_get_crushed(pxs_world *world, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_get_encounters(pxs_world *world, pxs_encounter *encounters, size_t capacity, size_t *count);
pxs_status pxs_world_get_floor(pxs_world *world, pxs_id id, pxs_id *floor);
pxs_status pxs_world_floor_at(pxs_world *world, pxs_id id, int32_t x, int32_t y, pxs_id *floor);
pxs_status pxs_world_get_floor_slope(pxs_world *world, pxs_id id, pxs_slope *slope, bool *found);
pxs_status pxs_world_get_floor_velocity(pxs_world *world, pxs_id id, pxs_vector *velocity);
pxs_status pxs_world_get_contact(pxs_world *world, pxs_id id, pxs_side side, pxs_contact *contact, bool *found);
pxs_status pxs_world_place_meeting(pxs_world *world, pxs_id id, int32_t x, int32_t y, pxs_id *solid);
pxs_status pxs_world_overlaps(pxs_world *world, pxs_id id, const pxs_filter *filter, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_overlaps_point(pxs_world *world, int32_t x, int32_t y, const pxs_filter *filter, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_overlaps_rect(pxs_world *world, int32_t x, int32_t y, uint32_t width, uint32_t height, const pxs_filter *filter, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_overlaps_shape(pxs_world *world, pxs_shape *shape, int32_t x, int32_t y, const pxs_filter *filter, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_world_cast_ray(pxs_world *world, int32_t x1, int32_t y1, int32_t x2, int32_t y2, const pxs_filter *filter, pxs_hit *hit, bool *found);
pxs_status pxs_world_cast_ray_all(pxs_world *world, int32_t x1, int32_t y1, int32_t x2, int32_t y2, const pxs_filter *filter, pxs_hit *hits, size_t capacity, size_t *count);
pxs_status pxs_world_cast_shape(pxs_world *world, pxs_shape *shape, int32_t x1, int32_t y1, int32_t x2, int32_t y2, const pxs_filter *filter, pxs_hit *hit, bool *found);
pxs_status pxs_world_ray_contact(pxs_world *world, int32_t x1, int32_t y1, int32_t x2, int32_t y2, const pxs_filter *filter, pxs_contact *contact, bool *found);
pxs_status pxs_world_shape_contact(pxs_world *world, pxs_shape *shape, int32_t x1, int32_t y1, int32_t x2, int32_t y2, const pxs_filter *filter, pxs_contact *contact, bool *found);
pxs_status pxs_controller_new(pxs_id body, pxs_controller **controller);
pxs_status pxs_controller_clone(pxs_controller *controller, pxs_controller **clone);
pxs_status pxs_controller_copy_from(pxs_controller *controller, pxs_controller *source);
pxs_status pxs_controller_free(pxs_controller *controller);
pxs_status pxs_controller_update(pxs_controller *controller, pxs_world *world, pxs_input input, pxs_moved *moved);
pxs_status pxs_controller_drive(pxs_controller *controller, pxs_world *world, float vx, float vy, pxs_moved *moved);
pxs_status pxs_controller_get_state(pxs_controller *controller, pxs_controller_state *state);
pxs_status pxs_controller_get_checksum(pxs_controller *controller, pxs_checksum *checksum);
pxs_status pxs_controller_set_crouch(pxs_controller *controller, pxs_shape *crouch);
pxs_status pxs_controller_set_ladders(pxs_controller *controller, uint64_t tag);
pxs_status pxs_controller_set_water(pxs_controller *controller, uint64_t tag);
pxs_status pxs_controller_set_velocity(pxs_controller *controller, float vx, float vy);
pxs_status pxs_controller_add_velocity(pxs_controller *controller, float vx, float vy);
pxs_status pxs_controller_jump(pxs_controller *controller);
pxs_status pxs_controller_refill(pxs_controller *controller);
pxs_status pxs_controller_ignore_buttons(pxs_controller *controller, uint16_t ticks);
pxs_status pxs_controller_set_facing(pxs_controller *controller, pxs_side side);
pxs_status pxs_controller_hook(pxs_controller *controller, pxs_world *world, pxs_id anchor, int32_t x, int32_t y);
pxs_status pxs_controller_unhook(pxs_controller *controller);
pxs_status pxs_controller_get_rope(pxs_controller *controller, pxs_world *world, pxs_point *points, size_t capacity, size_t *count);
pxs_status pxs_world_set_style(pxs_world *world, pxs_id id, pxs_style style);
pxs_status pxs_world_set_rule(pxs_world *world, pxs_id id, const char *name, double value);
pxs_status pxs_world_get_rule(pxs_world *world, pxs_id id, const char *name, pxs_value *value);
pxs_status pxs_controller_set_feel(pxs_controller *controller, const char *name, double value);
pxs_status pxs_controller_reset_feel(pxs_controller *controller, const char *name);
pxs_status pxs_controller_get_feel(pxs_controller *controller, const char *name, pxs_value *value);
pxs_status pxs_stage_set(pxs_stage *stage, const char *name, const char *value);
pxs_status pxs_stage_get(pxs_stage *stage, const char *name, pxs_value *value);
pxs_status pxs_stage_open(const char *path, const char *settings, pxs_open how, pxs_stage **stage);
pxs_status pxs_stage_from_text(const char *map, const char *settings, pxs_open how, pxs_stage **stage);
pxs_status pxs_stage_read(pxs_files *files, const char *path, const char *settings, pxs_open how, pxs_stage **stage);
pxs_status pxs_files_new(pxs_files **files);
pxs_status pxs_files_free(pxs_files *files);
pxs_status pxs_files_add(pxs_files *files, const char *path, const uint8_t *bytes, size_t count);
pxs_status pxs_files_add_missing(pxs_files *files, const char *path, const char *reason);
pxs_status pxs_files_get_wanted(pxs_files *files, char *path, size_t capacity, size_t *count);
pxs_status pxs_stage_clone(pxs_stage *stage, pxs_stage **clone);
pxs_status pxs_stage_copy_from(pxs_stage *stage, pxs_stage *source);
pxs_status pxs_stage_free(pxs_stage *stage);
pxs_status pxs_stage_get_world(pxs_stage *stage, pxs_world **world);
pxs_status pxs_stage_get_warnings(pxs_stage *stage, char *text, size_t capacity, size_t *count);
pxs_status pxs_stage_tick(pxs_stage *stage, const pxs_input *inputs, size_t count, uint32_t *event_count);
pxs_status pxs_stage_get_events(pxs_stage *stage, pxs_event *events, size_t capacity, size_t *count);
pxs_status pxs_stage_get_ticks(pxs_stage *stage, uint64_t *ticks);
pxs_status pxs_stage_get_bounds(pxs_stage *stage, pxs_rect *bounds);
pxs_status pxs_stage_get_checksum(pxs_stage *stage, pxs_checksum *checksum);
pxs_status pxs_stage_add(pxs_stage *stage, pxs_kind kind, pxs_shape *shape, int32_t x, int32_t y, pxs_role role, pxs_id *id);
pxs_status pxs_stage_add_lift(pxs_stage *stage, pxs_kind kind, pxs_shape *shape, const pxs_point *points, size_t count, float speed, bool is_loop, pxs_role role, pxs_id *id);
pxs_status pxs_stage_with_role(pxs_stage *stage, pxs_role role, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_stage_get_lifts(pxs_stage *stage, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_stage_save(pxs_stage *stage, uint8_t *bytes, size_t capacity, size_t *count);
pxs_status pxs_stage_load(pxs_stage *stage, const uint8_t *bytes, size_t count);
pxs_status pxs_stage_level_of_save(const uint8_t *bytes, size_t byte_count, char *name, size_t capacity, size_t *count);
pxs_status pxs_stage_add_hero(pxs_stage *stage, int32_t x, int32_t y, pxs_index *hero);
pxs_status pxs_stage_remove_hero(pxs_stage *stage, pxs_index hero);
pxs_status pxs_stage_get_heroes(pxs_stage *stage, pxs_index *heroes, size_t capacity, size_t *count);
pxs_status pxs_stage_get_hero(pxs_stage *stage, pxs_index hero, pxs_hero *info);
pxs_status pxs_stage_get_hero_move(pxs_stage *stage, pxs_index hero, pxs_moved *moved);
pxs_status pxs_stage_get_hero_sensors(pxs_stage *stage, pxs_index hero, pxs_id *ids, size_t capacity, size_t *count);
pxs_status pxs_stage_get_controller(pxs_stage *stage, pxs_index hero, pxs_controller **controller);
pxs_status pxs_stage_kill(pxs_stage *stage, pxs_index hero);
pxs_status pxs_stage_teleport(pxs_stage *stage, pxs_index hero, int32_t x, int32_t y);
pxs_status pxs_stage_enter_room(pxs_stage *stage, pxs_index hero, pxs_index room, int32_t x, int32_t y);
pxs_status pxs_stage_set_checkpoint(pxs_stage *stage, pxs_index hero, int32_t x, int32_t y);
pxs_status pxs_stage_get_rooms(pxs_stage *stage, pxs_room *rooms, size_t capacity, size_t *count);
pxs_status pxs_stage_room_named(pxs_stage *stage, const char *name, pxs_index *room);
pxs_status pxs_stage_room_at(pxs_stage *stage, int32_t x, int32_t y, pxs_index *room);
pxs_status pxs_stage_get_objects(pxs_stage *stage, pxs_index room, pxs_object *objects, size_t capacity, size_t *count);
pxs_status pxs_stage_get_object(pxs_stage *stage, pxs_index room, pxs_index object, pxs_object *info);
pxs_status pxs_stage_get_keys(pxs_stage *stage, pxs_object *objects, size_t capacity, size_t *count);
pxs_status pxs_stage_get_path(pxs_stage *stage, pxs_index room, pxs_index object, pxs_point *points, size_t capacity, size_t *count);
pxs_status pxs_stage_get_properties(pxs_stage *stage, pxs_index room, pxs_index object, pxs_value *values, size_t capacity, size_t *count);
pxs_status pxs_stage_get_property(pxs_stage *stage, pxs_index room, pxs_index object, const char *name, pxs_value *value, bool *found);
pxs_status pxs_stage_get_thing(pxs_stage *stage, pxs_id id, pxs_thing *thing);
pxs_status pxs_search_new(pxs_world *world, pxs_controller *controller, pxs_search **search);
pxs_status pxs_search_on_stage(pxs_stage *stage, pxs_index hero, pxs_search **search);
pxs_status pxs_search_free(pxs_search *search);
pxs_status pxs_search_add_goal(pxs_search *search, int32_t x, int32_t y);
pxs_status pxs_search_add_exit(pxs_search *search, int32_t x, int32_t y);
pxs_status pxs_search_add_hazard(pxs_search *search, pxs_id sensor);
pxs_status pxs_search_add_checkpoint(pxs_search *search, pxs_id sensor);
pxs_status pxs_search_add_lock(pxs_search *search, pxs_id solid, const pxs_id *keys, size_t count);
pxs_status pxs_search_add_platform(pxs_search *search, pxs_id id, const pxs_point *points, size_t count, float speed, bool is_loop);
pxs_status pxs_search_add_bounds(pxs_search *search, int32_t x, int32_t y, uint32_t width, uint32_t height);
pxs_status pxs_search_set_tick(pxs_search *search, uint64_t tick);
pxs_status pxs_search_set_budget(pxs_search *search, uint64_t ticks, uint32_t megabytes);
pxs_status pxs_search_set_air_control(pxs_search *search, bool enabled);
pxs_status pxs_search_step(pxs_search *search, float *progress);
pxs_status pxs_search_run(pxs_search *search, pxs_reach **reach);
pxs_status pxs_reach_free(pxs_reach *reach);
pxs_status pxs_reach_is_complete(pxs_reach *reach, bool *is_complete);
pxs_status pxs_reach_get_ticks_played(pxs_reach *reach, uint64_t *ticks);
pxs_status pxs_reach_get_goals(pxs_reach *reach, pxs_goal *goals, size_t capacity, size_t *count);
pxs_status pxs_reach_get_route(pxs_reach *reach, pxs_index goal, pxs_input *inputs, size_t capacity, size_t *count);
pxs_status pxs_reach_get_keys(pxs_reach *reach, pxs_key *keys, size_t capacity, size_t *count);
pxs_status pxs_reach_get_locks_before(pxs_reach *reach, pxs_index key, pxs_id *locks, size_t capacity, size_t *count);
pxs_status pxs_reach_get_ground(pxs_reach *reach, pxs_ground *ground, size_t capacity, size_t *count);
pxs_status pxs_reach_get_traps(pxs_reach *reach, pxs_trap *traps, size_t capacity, size_t *count);
pxs_status pxs_reach_nearest(pxs_reach *reach, int32_t x, int32_t y, pxs_point *position, bool *found);
pxs_status pxs_search_build_graph(pxs_search *search, pxs_graph **graph);
pxs_status pxs_graph_free(pxs_graph *graph);
pxs_status pxs_graph_is_complete(pxs_graph *graph, bool *is_complete);
pxs_status pxs_graph_path(pxs_graph *graph, int32_t x1, int32_t y1, int32_t x2, int32_t y2, pxs_point *positions, size_t capacity, size_t *count);
pxs_status pxs_graph_ticks_between(pxs_graph *graph, int32_t x1, int32_t y1, int32_t x2, int32_t y2, uint32_t *ticks, bool *found);
pxs_status pxs_follower_new(pxs_follower **follower);
pxs_status pxs_follower_clone(pxs_follower *follower, pxs_follower **clone);
pxs_status pxs_follower_free(pxs_follower *follower);
pxs_status pxs_follower_set_budget(pxs_follower *follower, uint32_t ticks);
pxs_status pxs_follower_steer(pxs_follower *follower, pxs_graph *graph, pxs_world *world, pxs_controller *controller, int32_t x, int32_t y, uint64_t tick, pxs_input *input);
pxs_status pxs_follower_has_arrived(pxs_follower *follower, bool *has_arrived);
]]

local ENUMS = {
  pxs_status = { ok = 0, null_pointer = 1, bad_handle = 2, stale_id = 3, bad_argument = 4, short_buffer = 5, wrong_kind = 6, blocked = 7, not_found = 8, bad_setting = 9, bad_level = 10, needs_file = 11, bad_save = 12, limit = 13, panic = 14 },
  pxs_kind = { solid = 1, one_way = 2, sensor = 4, body = 8, solid_body = 16, pushable_body = 32 },
  pxs_side = { none = 0, left = 1, right = 2, top = 3, bottom = 4 },
  pxs_stance = { airborne = 0, grounded = 1, crouching = 2, wall_sliding = 3, climbing = 4, wall_climbing = 5, dashing = 6, hanging = 7, swimming = 8, swinging = 9 },
  pxs_jump = { none = 0, floor = 1, coyote = 2, climbing = 3, wall = 4, air = 5, forced = 6, stroke = 7, leap = 8 },
  pxs_style = { platformer = 0, classic = 1, top_down = 2 },
  pxs_type = { none = 0, bool = 1, number = 2, text = 3 },
  pxs_open = { level = 0, without_heroes = 1, rooms = 2 },
  pxs_event_kind = { respawned = 0, jumped = 1, dashed = 2, dropped = 3, grabbed = 4, bumped = 5, landed = 6, entered = 7, collected = 8, opened = 9, checkpoint = 10, finished = 11, left = 12, crushed = 13, died = 14, changed_room = 15, room_unloaded = 16, room_loaded = 17 },
  pxs_role = { none = 0, ladder = 1, water = 2, hazard = 3, ice = 4, crate = 5, lock = 6, key = 7, checkpoint = 8, exit = 9, pickup = 10 },
  pxs_button = { none = 0, left = 1, right = 2, up = 4, down = 8, jump = 16, dash = 64, grab = 128 },
}
-- luacheck: pop
-- stylua: ignore end
-- End of what is generated.

-- Loading the library

local THIS_FILE = debug.getinfo(1, "S").source

---Looks beside this file, then beside a packed LÖVE game, and then wherever the system looks.
---@return ffi.namespace*
local function loadLibrary()
  local name = ({ Windows = "pixelstep.dll", OSX = "libpixelstep.dylib" })[ffi.os] or "libpixelstep.so"
  local beside = (THIS_FILE:match("^@(.*[/\\])") or "./") .. name
  local paths = { beside, name }
  local love = rawget(_G, "love")
  if love and love.filesystem then
    local files = love.filesystem
    paths = { files.getSource() .. "/" .. beside, files.getSourceBaseDirectory() .. "/" .. name, name }
  end
  local causes = {}
  for i, path in ipairs(paths) do
    local loaded, library = pcall(ffi.load, path)
    if loaded then
      return library
    end
    causes[i] = library
  end
  error(("pixelstep: could not load %s:\n%s"):format(name, table.concat(causes, "\n")), 0)
end

-- LuaJIT takes a declaration only once, and a game that reloads its code runs this file again.
if not pcall(ffi.typeof, "pxs_status") then
  ffi.cdef(DECLARATIONS)
end
local C = loadLibrary()
-- Finalizers call into the library until the very end, so it must never be unloaded.
debug.getregistry()[C] = true

-- Errors

---Raises an error at the line of the game that called.
---@param message string
local function fail(message)
  local level = 2
  while (debug.getinfo(level, "S") or {}).source == THIS_FILE do
    level = level + 1
  end
  error("pixelstep: " .. message, level)
end

---@param status integer
local function check(status)
  if status ~= 0 then
    fail(ffi.string(C.pxs_last_error()))
  end
end

---@param name string
---@param wanted string
---@param value any
local function refuse(name, wanted, value)
  local shown = type(value) == "string" and ("%q"):format(value:sub(1, 40)) or tostring(value)
  fail(("%s must be %s, not %s"):format(name, wanted, shown))
end

-- Values on their way to C. LuaJIT would turn NaN into a number, and wrap one that is too large.

---Names a collider in a world, and in its clones and saves.
---@alias pixelstep.Id integer

---The coordinates of some points, as LÖVE has them: `{ x1, y1, x2, y2, ... }`.
---@alias pixelstep.Points number[]

---@alias pixelstep.Value number|boolean|string|nil

---@class pixelstep.Buttons
---@field left boolean? Run left.
---@field right boolean? Run right.
---@field up boolean? Climb up.
---@field down boolean? Crouch, or climb down. With jump, drop through a one-way.
---@field jump boolean? Jump. Hold it to go higher.
---@field dash boolean? Dash, if the feel has one.
---@field grab boolean? Hold on to a wall or a ledge, if the feel allows it.
---@field stickX number? A gamepad's axis, from -1 to 1. Take out the dead zone first.
---@field stickY number? The same, downwards.

---One tick's input, as a table or as the number that `pixelstep.packInput` gives.
---@alias pixelstep.Input pixelstep.Buttons|integer

---Which colliders a query finds. Those that are switched off are never found.
---@class pixelstep.Filter
---@field kinds pixelstep.Kind[]? Only these kinds.
---@field layers integer? Only those on one of these layers, a bit for each.
---@field exclude pixelstep.Id[]? Not these, of which there can be eight.

---@type table<string, fun(value: any, name: string): any>
local to = {}

---@param least number
---@param most number
local function whole(least, most)
  local wanted = ("a whole number from %.0f to %.0f"):format(least, most)
  return function(value, name)
    if not (type(value) == "number" and value >= least and value <= most and value % 1 == 0) then
      refuse(name, wanted, value)
    end
    return value
  end
end

---@param wanted string
local function ofType(wanted)
  return function(value, name)
    if type(value) ~= wanted then
      refuse(name, "a " .. wanted, value)
    end
    return value
  end
end

to.bool, to.float, to.double = ofType("boolean"), ofType("number"), ofType("number")
to.table, to.string = ofType("table"), ofType("string")
to.uint8_t, to.uint16_t, to.uint32_t = whole(0, 255), whole(0, 65535), whole(0, 2 ^ 32 - 1)
to.uint64_t, to.pxs_id = whole(0, 2 ^ 53), whole(1, 2 ^ 53)
local signedOrNot, ordinal = whole(-2 ^ 31, 2 ^ 32 - 1), whole(1, 2 ^ 31)

---The pixel that a coordinate is in.
function to.int32_t(value, name)
  if not (type(value) == "number" and math.abs(value) < 2 ^ 31) then
    refuse(name, "a number of pixels", value)
  end
  return math.floor(value)
end

---The `bit` library gives negative numbers.
function to.pxs_layers(value, name)
  return signedOrNot(value, name) % 2 ^ 32
end

function to.pxs_index(value, name)
  return ordinal(value, name) - 1
end

function to.text(value, name)
  if to.string(value, name):find("\0", 1, true) then
    fail(name .. " has a zero byte in it")
  end
  return value
end

function to.switchOrNumber(value, name)
  return value == true and 1 or value == false and 0 or to.double(value, name)
end

function to.setting(value, name)
  local isPlain = type(value) == "number" or type(value) == "boolean"
  return isPlain and tostring(value) or to.text(value, name)
end

-- Values on their way from C

---@type table<string, fun(raw: any): any>
local from = { text = ffi.string, pxs_input = tonumber }

---A tag that another language set can be too large for a Lua number, and then stays as it is.
function from.uint64_t(raw)
  return raw <= 2 ^ 53 and tonumber(raw) or raw
end

function from.pxs_id(raw)
  local id = tonumber(raw)
  return id ~= 0 and id or nil
end

function from.pxs_index(raw)
  return raw >= 0 and raw + 1 or nil
end

function from.pxs_checksum(raw)
  return bit.tohex(raw, 16)
end

function from.pxs_value(raw)
  if raw.kind == ENUMS.pxs_type.bool then
    return raw.number ~= 0
  elseif raw.kind == ENUMS.pxs_type.number then
    return raw.number
  end
  return raw.kind == ENUMS.pxs_type.text and ffi.string(raw.text) or nil
end

for enum, numbers in pairs(ENUMS) do
  local names, quoted = {}, {}
  numbers.none = nil
  for name, number in pairs(numbers) do
    names[number], quoted[#quoted + 1] = name, ("%q"):format(name)
  end
  table.sort(quoted)
  from[enum] = function(raw)
    return names[raw]
  end
  to[enum] = function(value, name)
    return numbers[value] or refuse(name, "one of " .. table.concat(quoted, ", "), value)
  end
end

-- Memory for C to write to. It is used again and again, so that a call makes little garbage.

local NULL, FOUND = ffi.cast("void *", 0), ffi.new("bool[1]")

---@param ty string
---@param count integer
---@return any
local function allocate(ty, count)
  local items = ffi.new(ty .. "[?]", count)
  if ffi.offsetof(ty, "size") then
    items[0].size = ffi.sizeof(ty)
  end
  return items
end

---@param make fun(ty: string): any
---@return table<string, any>
local function oneForEachType(make)
  return setmetatable({}, {
    __index = function(made, ty)
      made[ty] = make(ty)
      return made[ty]
    end,
  })
end

local results = oneForEachType(function(ty)
  return allocate(ty, 1)
end)

---@class (private) pixelstep.List
---@field ty string
---@field items any
---@field capacity integer
---@field count any
local List = {}
List.__index = List

local lists = oneForEachType(function(ty)
  return setmetatable(
    { ty = ty, items = allocate(ty, 16), capacity = 16, count = ffi.new("size_t[1]") },
    List
  )
end)

---Whether a call's list is in it. If it was too short, it grows for the next try.
---@param status integer
---@return boolean
function List:holds(status)
  if status ~= ENUMS.pxs_status.short_buffer then
    check(status)
    return true
  end
  self.capacity = tonumber(self.count[0]) --[[@as integer]]
  self.items = allocate(self.ty, self.capacity)
  return false
end

---@return any
function List:read()
  local ty, count, all = self.ty, tonumber(self.count[0]), {}
  if ty == "uint8_t" or ty == "char" then
    return ffi.string(self.items, ty == "char" and count - 1 or count)
  end
  for i = 1, count do
    local item = self.items[i - 1]
    if ty == "pxs_point" then
      all[2 * i - 1], all[2 * i] = item.x, item.y
    else
      all[ty == "pxs_value" and ffi.string(item.name) or i] = from[ty](item)
    end
  end
  return all
end

---A C array of bytes, points or anything in `to`, and its length.
---@param ty string
---@param values any
---@param name string
---@return any, integer
local function array(ty, values, name)
  if ty == "uint8_t" then
    return to.string(values, name), #values
  end
  local isPoints, count = ty == "pxs_point", #to.table(values, name)
  if isPoints and count % 2 == 1 then
    fail(name .. " must have an x and a y for each point")
  end
  local each = isPoints and "int32_t" or ty
  local items = ffi.new(ty .. "[?]", count)
  local places = ffi.cast(each .. " *", items)
  for i = 1, count do
    places[i - 1] = to[each](values[i], "each of " .. name)
  end
  return items, isPoints and count / 2 or count
end

function to.pxs_input(value, name)
  if type(value) ~= "table" then
    return to.uint32_t(value, name)
  end
  local bits = 0
  for key, held in pairs(value) do
    if key ~= "stickX" and key ~= "stickY" then
      local button = to.pxs_button(key, "a button")
      bits = to.bool(held, key) and bits + button or bits
    end
  end
  if value.stickX or value.stickY then
    local x, y = to.float(value.stickX or 0, "stickX"), to.float(value.stickY or 0, "stickY")
    check(C.pxs_input_with_stick(bits, x, y, results.pxs_input))
    return results.pxs_input[0]
  end
  return bits
end

function to.pxs_filter(value, name)
  if value == nil then
    return nil
  end
  for key in pairs(to.table(value, name)) do
    if key ~= "kinds" and key ~= "layers" and key ~= "exclude" then
      refuse("a filter's key", '"kinds", "layers" or "exclude"', key)
    end
  end
  local filter, exclude = results.pxs_filter[0], to.table(value.exclude or {}, "exclude")
  filter.kinds, filter.layers = 0, to.pxs_layers(value.layers or -1, "layers")
  for key, kind in pairs(to.table(value.kinds or ENUMS.pxs_kind, "kinds")) do
    filter.kinds = bit.bor(filter.kinds, to.pxs_kind(value.kinds and kind or key, "each of kinds"))
  end
  if #exclude > 8 then
    fail("a filter can exclude at most 8 colliders")
  end
  for i = 1, 8 do
    filter.excluded[i - 1] = exclude[i] and to.pxs_id(exclude[i], "each of exclude") or 0
  end
  return filter
end

-- Handles

---Something in the library. The garbage collector frees it, but does not know how large it is.
---@class pixelstep.Handle
---@field package pointer ffi.cdata*
---@field package typeName string
---@field package destroy fun(pointer: ffi.cdata*): integer
local Handle = {}

---@param name string
---@param destroy function
---@return any
local function class(name, destroy)
  local Class = { typeName = name, destroy = destroy }
  Class.__index = Class
  return setmetatable(Class, { __index = Handle })
end

---@param Class any
---@param pointer ffi.cdata*
---@return any
local function own(Class, pointer)
  return setmetatable({ pointer = ffi.gc(pointer, Class.destroy) }, Class)
end

---@param Class any
---@param value any
---@param name string
---@return ffi.cdata*
local function handle(Class, value, name)
  if getmetatable(value) ~= Class then
    local hint = name == "self" and " (call it with a colon)" or ""
    refuse(name, "a " .. Class.typeName .. hint, value)
  end
  return value.pointer
end

---Frees it now. Any later use is an error.
function Handle:free()
  check(self.destroy(self.pointer))
  ffi.gc(self.pointer, nil)
end

-- Generated from the C API by bindings/c/generate, down to the next such line.
-- stylua: ignore start
-- luacheck: push no max line length

---What a collider does. Each is a bit, so that a filter can have several.
---@alias pixelstep.Kind
---| "solid" # Blocks bodies from every side.
---| "one_way" # Holds bodies from above, by its own down.
---| "sensor" # Blocks nothing, and is reported when a body touches it.
---| "body" # A character, which passes through other plain bodies.
---| "solid_body" # A body that blocks other bodies and carries its riders.
---| "pushable_body" # A solid body that other bodies push.

---A side, or the direction towards it, in the world's axes.
---@alias pixelstep.Side
---| "left" # Towards lesser x.
---| "right" # Towards greater x.
---| "top" # Towards lesser y.
---| "bottom" # Towards greater y.

---What a controlled body is doing, for choosing an animation.
---@alias pixelstep.Stance
---| "airborne" # Jumping or falling.
---| "grounded" # Standing or running on a floor, or anywhere for a top-down body.
---| "crouching" # In its crouching shape.
---| "wall_sliding" # Falling slowly against a wall.
---| "climbing" # On a ladder.
---| "wall_climbing" # Holding on to a wall.
---| "dashing" # In a dash.
---| "hanging" # Hanging from a ledge, or pulling itself up.
---| "swimming" # In water.
---| "swinging" # In the air on a rope.

---A kind of jump.
---@alias pixelstep.Jump
---| "floor" # From a floor.
---| "coyote" # Just after leaving a floor, a ladder or a wall.
---| "climbing" # From a ladder, or straight up from a wall or a ledge.
---| "wall" # Away from a wall.
---| "air" # One of its air jumps.
---| "forced" # The game called `controller:jump`.
---| "stroke" # A stroke under water.
---| "leap" # Out of the water.

---The rules that a body starts from.
---@alias pixelstep.Style
---| "platformer" # Seen from the side. Every body has these at first.
---| "classic" # The well-known GameMaker loop exactly, with its faults. It uses only slope_max.
---| "top_down" # Seen from above, with no floor.

---What to make of a level's file.
---@alias pixelstep.Open
---| "level" # One level, with the first hero at its spawn.
---| "without_heroes" # One level, for a game that adds its own heroes or bodies.
---| "rooms" # Every level of a project or a world, as rooms that load near a hero.

---What an event is. Later releases may add kinds.
---@alias pixelstep.EventKind
---| "respawned" # The hero came back at its checkpoint.
---| "jumped" # The hero jumped, or made a stroke.
---| "dashed" # The hero began a dash.
---| "dropped" # The hero began to drop through a one-way.
---| "grabbed" # The hero took hold of the collider: a ladder, a wall or a ledge.
---| "bumped" # The hero bumped its head on the collider.
---| "landed" # The hero came down on the collider.
---| "entered" # The hero began to touch the collider, which is any sensor.
---| "collected" # The hero took the collider, a pickup or a key, out of the world.
---| "opened" # The key that was just taken opened the collider, a lock.
---| "checkpoint" # The collider became the hero's checkpoint.
---| "finished" # The hero reached the collider, an exit.
---| "left" # The hero no longer touches the collider, a sensor.
---| "crushed" # The collider, a lift, crushed the hero. With no hero, the collider is a body that was crushed.
---| "died" # The hero died, of the collider if there is one.
---| "changed_room" # The hero is now in the room.
---| "room_unloaded" # The room's colliders were taken out of the world.
---| "room_loaded" # The room's colliders were put into the world.

---What a stage does with a collider.
---@alias pixelstep.Role
---| "ladder" # A sensor that a hero climbs.
---| "water" # A sensor in which a hero swims.
---| "hazard" # A sensor that kills a hero.
---| "ice" # Ground on which a hero is slow to start and to stop.
---| "crate" # A body that falls, and that heroes push.
---| "lock" # A solid that goes when its key is taken.
---| "key" # A pickup that opens locks.
---| "checkpoint" # A sensor at which a hero comes back after a death.
---| "exit" # A sensor that ends the level. What happens then is up to the game.
---| "pickup" # A sensor that goes when a hero touches it.

---A pixel. x points right and y down.
---@class pixelstep.Point
---@field x integer Pixels to the right.
---@field y integer Pixels down.

function from.pxs_point(it)
  return {
    x = it.x,
    y = it.y,
  }
end

---A rectangle of whole pixels.
---@class pixelstep.Rect
---@field x integer The leftmost column.
---@field y integer The top row.
---@field width integer Columns.
---@field height integer Rows.

function from.pxs_rect(it)
  return {
    x = it.x,
    y = it.y,
    width = it.width,
    height = it.height,
  }
end

---A shape's measurements, from its origin.
---@class pixelstep.ShapeInfo
---@field frame pixelstep.Rect The rectangle that can hold pixels.
---@field bounds pixelstep.Rect The least rectangle round the pixels. It has no size if there are none.
---@field pixelCount integer How many pixels it has.

function from.pxs_shape_info(it)
  return {
    frame = from.pxs_rect(it.frame),
    bounds = from.pxs_rect(it.bounds),
    pixelCount = from.uint64_t(it.pixel_count),
  }
end

---A straight piece of an outline. Its ends are between pixels.
---@class pixelstep.Edge
---@field from pixelstep.Point Where it begins.
---@field to pixelstep.Point Where it ends.

function from.pxs_edge(it)
  return {
    from = from.pxs_point(it.from),
    to = from.pxs_point(it.to),
  }
end

---A velocity in pixels a tick, or a direction one pixel long.
---@class pixelstep.Vector
---@field x number To the right.
---@field y number Down.

function from.pxs_vector(it)
  return {
    x = it.x,
    y = it.y,
  }
end

---A collider as it is now.
---@class pixelstep.ColliderInfo
---@field kind pixelstep.Kind What it does.
---@field x integer Where its shape's origin is.
---@field y integer Where its shape's origin is.
---@field frame pixelstep.Rect Its shape's frame, in world pixels.
---@field tag integer The game's own number.
---@field attachedTo pixelstep.Id? What it is attached to, if anything.
---@field layers integer The layers that it is on.
---@field mask integer The layers that it meets.
---@field down pixelstep.Side? Which way is down for it.
---@field surfaceSpeed number Its speed as a belt, in pixels a tick.
---@field angle number The degrees that it was last turned to. Draw its sprite at this angle.
---@field velocity pixelstep.Vector The velocity of its last move, less any axis on which it was blocked.
---@field enabled boolean Whether it is switched on.

function from.pxs_collider_info(it)
  return {
    kind = from.pxs_kind(it.kind),
    x = it.x,
    y = it.y,
    frame = from.pxs_rect(it.frame),
    tag = from.uint64_t(it.tag),
    attachedTo = from.pxs_id(it.attached_to),
    layers = it.layers,
    mask = it.mask,
    down = from.pxs_side(it.down),
    surfaceSpeed = it.surface_speed,
    angle = it.angle,
    velocity = from.pxs_vector(it.velocity),
    enabled = it.enabled,
  }
end

---A position with its fraction.
---@class pixelstep.ExactPoint
---@field x number Pixels to the right.
---@field y number Pixels down.

function from.pxs_exact_point(it)
  return {
    x = it.x,
    y = it.y,
  }
end

---The result of moving a body.
---@class pixelstep.Moved
---@field x integer Where it is now.
---@field y integer Where it is now.
---@field atLedge boolean It stopped at a ledge, by the rule stop_at_ledges.
---@field stuck boolean It began inside a solid: see `world:unstick`.
---@field floor pixelstep.Id? What it stands on, if anything.
---@field blockedX pixelstep.Id? What stopped it along x, if anything.
---@field blockedY pixelstep.Id? What stopped it along y, if anything. Landing exactly on a floor is no block.
---@field sideX pixelstep.Side? The side of the body that was stopped along x.
---@field sideY pixelstep.Side? The side of the body that was stopped along y.
---@field sensorCount integer How many sensors it touched on the way: see `world:getSensors`.
---@field encounterCount integer How much the bodies that it pushed or carried met: see `world:getEncounters`.

function from.pxs_moved(it)
  return {
    x = it.x,
    y = it.y,
    atLedge = it.at_ledge,
    stuck = it.stuck,
    floor = from.pxs_id(it.floor),
    blockedX = from.pxs_id(it.blocked_x),
    blockedY = from.pxs_id(it.blocked_y),
    sideX = from.pxs_side(it.side_x),
    sideY = from.pxs_side(it.side_y),
    sensorCount = it.sensor_count,
    encounterCount = it.encounter_count,
  }
end

---The result of moving a ball.
---@class pixelstep.Bounced
---@field x integer Where it is now.
---@field y integer Where it is now.
---@field side pixelstep.Side? The side of the ball that last bounced.
---@field hit pixelstep.Id? What it last bounced off, if anything. Rolling is no bounce.
---@field velocity pixelstep.Vector Its velocity now. Add gravity to it for the next move.
---@field sensorCount integer How many sensors it touched on the way.
---@field encounterCount integer How much the bodies that it carried met.
---@field atRest boolean It lies still. Go on moving it, so that it wakes when the ground changes.
---@field stuck boolean It began inside a solid.

function from.pxs_bounced(it)
  return {
    x = it.x,
    y = it.y,
    side = from.pxs_side(it.side),
    hit = from.pxs_id(it.hit),
    velocity = from.pxs_vector(it.velocity),
    sensorCount = it.sensor_count,
    encounterCount = it.encounter_count,
    atRest = it.at_rest,
    stuck = it.stuck,
  }
end

---The result of moving a body along the ground.
---@class pixelstep.MovedAlong
---@field x integer Where it is now.
---@field y integer Where it is now.
---@field side pixelstep.Side? The side of the body that was stopped.
---@field blocked pixelstep.Id? What stopped it, if anything.
---@field floor pixelstep.Id? What it stands on, if anything. With nothing, it has left the ground.
---@field tangent pixelstep.Vector One pixel along the ground. Times the speed, it is the velocity to fly on with.
---@field sensorCount integer How many sensors it touched on the way.
---@field encounterCount integer How much the bodies that it pushed or carried met.
---@field atLedge boolean It stopped at a ledge.
---@field stuck boolean It began inside a solid.

function from.pxs_moved_along(it)
  return {
    x = it.x,
    y = it.y,
    side = from.pxs_side(it.side),
    blocked = from.pxs_id(it.blocked),
    floor = from.pxs_id(it.floor),
    tangent = from.pxs_vector(it.tangent),
    sensorCount = it.sensor_count,
    encounterCount = it.encounter_count,
    atLedge = it.at_ledge,
    stuck = it.stuck,
  }
end

---The result of moving a platform.
---@class pixelstep.PlatformMoved
---@field x integer Where it is now.
---@field y integer Where it is now.
---@field crushedCount integer How many bodies had nowhere to go: see `world:getCrushed`.
---@field encounterCount integer How much the bodies that it moved or passed over met: see `world:getEncounters`.

function from.pxs_platform_moved(it)
  return {
    x = it.x,
    y = it.y,
    crushedCount = it.crushed_count,
    encounterCount = it.encounter_count,
  }
end

---One thing that a body met during the move of another collider.
---@class pixelstep.Encounter
---@field side pixelstep.Side? The side of the body that was stopped. A sensor has none.
---@field body pixelstep.Id The body.
---@field other pixelstep.Id What kept it from going along, or a sensor that it touched.

function from.pxs_encounter(it)
  return {
    side = from.pxs_side(it.side),
    body = from.pxs_id(it.body),
    other = from.pxs_id(it.other),
  }
end

---How steep a floor is, as a fraction in lowest terms.
---@class pixelstep.Slope
---@field rise integer Pixels up, or down if it is negative.
---@field run integer Pixels to the right; at least 1.

function from.pxs_slope(it)
  return {
    rise = it.rise,
    run = it.run,
  }
end

---Where something touches a surface, and which way the surface faces there.
---@class pixelstep.Contact
---@field x integer The touched pixel of the surface that is nearest the middle of them all.
---@field y integer The touched pixel of the surface that is nearest the middle of them all.
---@field area pixelstep.Rect The least rectangle round all the touched pixels.
---@field normal pixelstep.Vector Straight out of the surface. On flat ground it is 0, -1.
---@field id pixelstep.Id The collider that is touched.

function from.pxs_contact(it)
  return {
    x = it.x,
    y = it.y,
    area = from.pxs_rect(it.area),
    normal = from.pxs_vector(it.normal),
    id = from.pxs_id(it.id),
  }
end

---Where a ray or a shape that was cast met a collider.
---@class pixelstep.Hit
---@field x integer The ray's first pixel in the collider, or the shape's last position before it.
---@field y integer The ray's first pixel in the collider, or the shape's last position before it.
---@field face pixelstep.Side? The side of the collider that was met. It has none if the cast began inside.
---@field id pixelstep.Id The collider.

function from.pxs_hit(it)
  return {
    x = it.x,
    y = it.y,
    face = from.pxs_side(it.face),
    id = from.pxs_id(it.id),
  }
end

---What a controller is doing, and what happened in its last update.
---@class pixelstep.ControllerState
---@field stance pixelstep.Stance What it is doing.
---@field body pixelstep.Id The body that it moves.
---@field velocity pixelstep.Vector Its velocity over its floor, or in the air.
---@field down pixelstep.Side? Its body's down, leaving out the turns of a loop.
---@field ropeLength number The length of its rope in pixels, or 0 with none.
---@field airJumpsLeft integer How many air jumps it has left.
---@field canDash boolean Whether it has a dash to use.
---@field isCrouching boolean Whether it is in its crouching shape, which can be so in any stance.
---@field dashed boolean It began a dash.
---@field dropped boolean It began to drop through a one-way.
---@field landed boolean It came down on a floor.
---@field landingVelocity pixelstep.Vector How fast it came down, if it did.
---@field jumped pixelstep.Jump? How it jumped, if it did.
---@field grabbed pixelstep.Id? The ladder, wall or ledge that it took hold of, if any.
---@field bumped pixelstep.Id? What it bumped its head on, if anything.

function from.pxs_controller_state(it)
  return {
    stance = from.pxs_stance(it.stance),
    body = from.pxs_id(it.body),
    velocity = from.pxs_vector(it.velocity),
    down = from.pxs_side(it.down),
    ropeLength = it.rope_length,
    airJumpsLeft = it.air_jumps_left,
    canDash = it.can_dash,
    isCrouching = it.is_crouching,
    dashed = it.dashed,
    dropped = it.dropped,
    landed = it.landed,
    landingVelocity = from.pxs_vector(it.landing_velocity),
    jumped = from.pxs_jump(it.jumped),
    grabbed = from.pxs_id(it.grabbed),
    bumped = from.pxs_id(it.bumped),
  }
end

---Something that happened in a tick.
---@class pixelstep.Event
---@field kind pixelstep.EventKind What happened.
---@field collider pixelstep.Id? What else was involved, if anything. It may no longer be in the world.
---@field role pixelstep.Role? That collider's role.
---@field hero integer? The hero that it happened to, if any.
---@field room integer The room that the collider comes from, or else the one where it happened.
---@field object integer? Which of that room's objects the collider was made from, if any.
---@field x integer Where the pickup, lock, checkpoint or room is, or else the hero or the body.
---@field y integer Where the pickup, lock, checkpoint or room is, or else the hero or the body.

function from.pxs_event(it)
  return {
    kind = from.pxs_event_kind(it.kind),
    collider = from.pxs_id(it.collider),
    role = from.pxs_role(it.role),
    hero = from.pxs_index(it.hero),
    room = from.pxs_index(it.room),
    object = from.pxs_index(it.object),
    x = it.x,
    y = it.y,
  }
end

---A body with a controller, which dies and comes back.
---@class pixelstep.Hero
---@field x integer Where its feet were when the last tick ended.
---@field y integer Where its feet were when the last tick ended.
---@field room integer The room that it is in, or was last in.
---@field body pixelstep.Id Its body, which is switched off while it is dead.
---@field checkpoint pixelstep.Point Where its feet come back after a death.
---@field deaths integer How often it has died.
---@field pickups integer How many pickups it has collected, not counting keys.
---@field isAlive boolean Whether it is in the world, and not waiting to respawn.

function from.pxs_hero(it)
  return {
    x = it.x,
    y = it.y,
    room = from.pxs_index(it.room),
    body = from.pxs_id(it.body),
    checkpoint = from.pxs_point(it.checkpoint),
    deaths = it.deaths,
    pickups = it.pickups,
    isAlive = it.is_alive,
  }
end

---One of a stage's levels.
---@class pixelstep.Room
---@field tileSize integer The height of a tile in pixels, or 0 if it has no tiles.
---@field name string Its name in its project, or else its file's.
---@field bounds pixelstep.Rect Its rectangle in the world.
---@field offset pixelstep.Point Where its 0, 0 is in the world. Add this to the positions of its objects and art.
---@field isLoaded boolean Whether its colliders are in the world.

function from.pxs_room(it)
  return {
    tileSize = it.tile_size,
    name = from.text(it.name),
    bounds = from.pxs_rect(it.bounds),
    offset = from.pxs_point(it.offset),
    isLoaded = it.is_loaded,
  }
end

---A Tiled object, an LDtk entity, a GameMaker instance, or a tile that is named like a goal.
---@class pixelstep.Object
---@field room integer Its room.
---@field index integer Its number in that room.
---@field rotation number How far it is turned, in degrees clockwise.
---@field id string Its id in the file, by which properties refer to it.
---@field name string Its name. It is empty in LDtk.
---@field className string Its class, or the name of its entity or GameMaker object.
---@field layer string The name of its layer.
---@field tileset string The tileset of the tile that it shows. It is empty if it shows none.
---@field tile integer That tile's id in its tileset, from 0.
---@field bounds pixelstep.Rect The rectangle round it, in its room's own pixels. A point has no size.
---@field flipX boolean Whether it is mirrored left to right, before it is turned.
---@field flipY boolean Whether it is mirrored top to bottom, before it is turned.

function from.pxs_object(it)
  return {
    room = from.pxs_index(it.room),
    index = from.pxs_index(it.index),
    rotation = it.rotation,
    id = from.text(it.id),
    name = from.text(it.name),
    className = from.text(it.class_name),
    layer = from.text(it.layer),
    tileset = from.text(it.tileset),
    tile = it.tile,
    bounds = from.pxs_rect(it.bounds),
    flipX = it.flip_x,
    flipY = it.flip_y,
  }
end

---What a stage knows of a collider.
---@class pixelstep.Thing
---@field role pixelstep.Role? What the stage does with it.
---@field name string The name of the level's sensor or lift that it is, or else empty.
---@field material string Its material, or else empty.
---@field room integer? The room of the object that it was made from, if any.
---@field object integer That object.

function from.pxs_thing(it)
  return {
    role = from.pxs_role(it.role),
    name = from.text(it.name),
    material = from.text(it.material),
    room = from.pxs_index(it.room),
    object = from.pxs_index(it.object),
  }
end

---A goal or an exit.
---@class pixelstep.Goal
---@field x integer The pixel to cover.
---@field y integer The pixel to cover.
---@field isReached boolean Whether a route was found.
---@field isOverRoof boolean Whether that route stands on the level's top edge, for want of another way.
---@field ticks integer The length of that route.

function from.pxs_goal(it)
  return {
    x = it.x,
    y = it.y,
    isReached = it.is_reached,
    isOverRoof = it.is_over_roof,
    ticks = from.uint64_t(it.ticks),
  }
end

---A key that a search took, or wanted and could not get to.
---@class pixelstep.Key
---@field isReached boolean Whether a route was found.
---@field isOnRoute boolean Whether that is the route to the first exit that has one.
---@field isBehindOwnLock boolean Whether a lock that it opens is in the way.
---@field id pixelstep.Id Its sensor.
---@field ticks integer The tick of that route at which it is taken.

function from.pxs_key(it)
  return {
    isReached = it.is_reached,
    isOnRoute = it.is_on_route,
    isBehindOwnLock = it.is_behind_own_lock,
    id = from.pxs_id(it.id),
    ticks = from.uint64_t(it.ticks),
  }
end

---A stretch of still ground that the body could walk along.
---@class pixelstep.Ground
---@field first pixelstep.Point The body's position at one end.
---@field last pixelstep.Point The body's position at the other.
---@field isReached boolean Whether the body got there.
---@field isInTrap boolean Whether it is in a trap.

function from.pxs_ground(it)
  return {
    first = from.pxs_point(it.first),
    last = from.pxs_point(it.last),
    isReached = it.is_reached,
    isInTrap = it.is_in_trap,
  }
end

---A place that the body can get into, and from which it can neither finish nor get back by dying.
---@class pixelstep.Trap
---@field x integer The first position in it that the body came to.
---@field y integer The first position in it that the body came to.
---@field area pixelstep.Rect Holds the positions at which the body stood or climbed in it.
---@field needsKey boolean Whether it is no trap for a body that comes with other keys.
---@field hasCheckpoint boolean Whether the body only comes back at a checkpoint that is in it too.

function from.pxs_trap(it)
  return {
    x = it.x,
    y = it.y,
    area = from.pxs_rect(it.area),
    needsKey = it.needs_key,
    hasCheckpoint = it.has_checkpoint,
  }
end

---Turns buttons into a body's moves: running, jumping, dashing, crouching, climbing, swimming and swinging. It keeps no world, so the same one works in a clone.
---@class pixelstep.Controller: pixelstep.Handle
local Controller = class("Controller", C.pxs_controller_free)
pixelstep.Controller = Controller

---A level's files in memory, for a game that keeps them in an archive or has to fetch them.
---@class pixelstep.Files: pixelstep.Handle
local Files = class("Files", C.pxs_files_free)
pixelstep.Files = Files

---Steers one body along a graph. It rehearses each move in the world before it makes it.
---@class pixelstep.Follower: pixelstep.Handle
local Follower = class("Follower", C.pxs_follower_free)
pixelstep.Follower = Follower

---How one kind of body gets about one level. Any number of followers can share it.
---@class pixelstep.Graph: pixelstep.Handle
local Graph = class("Graph", C.pxs_graph_free)
pixelstep.Graph = Graph

---Where a hero can get to. Every route replays exactly, but finding none is no proof.
---@class pixelstep.Reach: pixelstep.Handle
local Reach = class("Reach", C.pxs_reach_free)
pixelstep.Reach = Reach

---A level, a hero and what to look for. It has its own copy of them, and plays the real controller.
---@class pixelstep.Search: pixelstep.Handle
local Search = class("Search", C.pxs_search_free)
pixelstep.Search = Search

---A set of pixels in a frame. Whatever is given one keeps a copy, which shares its pixels, so it can be changed or freed afterwards.
---@class pixelstep.Shape: pixelstep.Handle
local Shape = class("Shape", C.pxs_shape_free)
pixelstep.Shape = Shape

---A level that runs. It moves its lifts, plays its heroes, and knows its hazards, checkpoints, pickups, keys, locks, exits and rooms.
---@class pixelstep.Stage: pixelstep.Handle
local Stage = class("Stage", C.pxs_stage_free)
pixelstep.Stage = Stage

---Holds colliders, moves them and answers questions about them. There is no global step: the game moves its platforms, and then its bodies.
---@class pixelstep.World: pixelstep.Handle
local World = class("World", C.pxs_world_free)
pixelstep.World = World

---Controls a body with the default feel. Crouching, ladders and water are off until they are set.
---@param body pixelstep.Id
---@return pixelstep.Controller
function Controller.new(body)
  local result = results["pxs_controller *"]
  check(C.pxs_controller_new(to.pxs_id(body, "body"), result))
  return own(Controller, result[0])
end

---A copy that continues identically.
---@return pixelstep.Controller
function Controller:clone()
  local result = results["pxs_controller *"]
  check(C.pxs_controller_clone(handle(Controller, self, "self"), result))
  return own(Controller, result[0])
end

---Makes it a copy of another, as a rollback does. A hero's controller refuses: copy the stage.
---@param source pixelstep.Controller
function Controller:copyFrom(source)
  check(C.pxs_controller_copy_from(handle(Controller, self, "self"), handle(Controller, source, "source")))
end

---Runs one tick: reads the input and moves the body. Call it after moving the platforms. A hero's controller refuses, since its stage does this.
---@param world pixelstep.World
---@param input pixelstep.Input
---@return pixelstep.Moved
function Controller:update(world, input)
  local result = results.pxs_moved
  check(C.pxs_controller_update(handle(Controller, self, "self"), handle(World, world, "world"), to.pxs_input(input, "input"), result))
  return from.pxs_moved(result[0])
end

---Runs one tick in which the game moves the body, as in a cutscene. The next update goes on from it.
---@param world pixelstep.World
---@param vx number
---@param vy number
---@return pixelstep.Moved
function Controller:drive(world, vx, vy)
  local result = results.pxs_moved
  check(C.pxs_controller_drive(handle(Controller, self, "self"), handle(World, world, "world"), to.float(vx, "vx"), to.float(vy, "vy"), result))
  return from.pxs_moved(result[0])
end

---Its stance and velocity, and what happened in its last update.
---@return pixelstep.ControllerState
function Controller:getState()
  local result = results.pxs_controller_state
  check(C.pxs_controller_get_state(handle(Controller, self, "self"), result))
  return from.pxs_controller_state(result[0])
end

---A hash of its settings and state. Compare it along with the world's.
---@return string
function Controller:getChecksum()
  local result = results.pxs_checksum
  check(C.pxs_controller_get_checksum(handle(Controller, self, "self"), result))
  return from.pxs_checksum(result[0])
end

---Lets it crouch in a shape, with its feet where they were. With no shape, it cannot.
---@param crouch pixelstep.Shape?
function Controller:setCrouch(crouch)
  check(C.pxs_controller_set_crouch(handle(Controller, self, "self"), crouch == nil and NULL or handle(Shape, crouch, "crouch")))
end

---Lets it climb the sensors that have a tag. With 0, it cannot climb.
---@param tag integer
function Controller:setLadders(tag)
  check(C.pxs_controller_set_ladders(handle(Controller, self, "self"), to.uint64_t(tag, "tag")))
end

---Lets it swim in the sensors that have a tag. With 0, it cannot swim.
---@param tag integer
function Controller:setWater(tag)
  check(C.pxs_controller_set_water(handle(Controller, self, "self"), to.uint64_t(tag, "tag")))
end

---Throws it, as a spring or a hit does. That ends any jump or dash.
---@param vx number
---@param vy number
function Controller:setVelocity(vx, vy)
  check(C.pxs_controller_set_velocity(handle(Controller, self, "self"), to.float(vx, "vx"), to.float(vy, "vy")))
end

---Adds to its velocity, as an updraft or a recoil does, and changes nothing else.
---@param vx number
---@param vy number
function Controller:addVelocity(vx, vy)
  check(C.pxs_controller_add_velocity(handle(Controller, self, "self"), to.float(vx, "vx"), to.float(vy, "vy")))
end

---Makes it jump in the next update, wherever it is, as after a stomp on an enemy.
function Controller:jump()
  check(C.pxs_controller_jump(handle(Controller, self, "self")))
end

---Gives back its air jumps and its dash, as a floor does.
function Controller:refill()
  check(C.pxs_controller_refill(handle(Controller, self, "self")))
end

---Makes it act as if no button were held for so many updates, as during a knock-back.
---@param ticks integer
function Controller:ignoreButtons(ticks)
  check(C.pxs_controller_ignore_buttons(handle(Controller, self, "self"), to.uint16_t(ticks, "ticks")))
end

---Sets which way a dash goes with no direction held.
---@param side pixelstep.Side
function Controller:setFacing(side)
  check(C.pxs_controller_set_facing(handle(Controller, self, "self"), to.pxs_side(side, "side")))
end

---Ties a rope from the body to the pixel x, y of a collider. It follows that collider, and wraps round solids. Left and right pump the swing, and up and down reel in and out.
---@param world pixelstep.World
---@param anchor pixelstep.Id
---@param x number
---@param y number
function Controller:hook(world, anchor, x, y)
  check(C.pxs_controller_hook(handle(Controller, self, "self"), handle(World, world, "world"), to.pxs_id(anchor, "anchor"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---Lets go of any rope, and keeps its speed until it lands.
function Controller:unhook()
  check(C.pxs_controller_unhook(handle(Controller, self, "self")))
end

---The pixels to draw its rope through, from the hook on. From the last, it goes to the body's middle.
---@param world pixelstep.World
---@return pixelstep.Points
function Controller:getRope(world)
  local list = lists.pxs_point
  repeat
    local status = C.pxs_controller_get_rope(handle(Controller, self, "self"), handle(World, world, "world"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---Sets one value of its feel by its name, such as jump_height, run_speed or air_jumps.
---@param name string
---@param value number|boolean
function Controller:setFeel(name, value)
  check(C.pxs_controller_set_feel(handle(Controller, self, "self"), to.text(name, "name"), to.switchOrNumber(value, "value")))
end

---Gives one value of its feel the library's default again.
---@param name string
function Controller:resetFeel(name)
  check(C.pxs_controller_reset_feel(handle(Controller, self, "self"), to.text(name, "name")))
end

---One value of its feel by its name.
---@param name string
---@return pixelstep.Value
function Controller:getFeel(name)
  local result = results.pxs_value
  check(C.pxs_controller_get_feel(handle(Controller, self, "self"), to.text(name, "name"), result))
  return from.pxs_value(result[0])
end

---An empty set of files. A stage that was read from it does not need it any more.
---@return pixelstep.Files
function Files.new()
  local result = results["pxs_files *"]
  check(C.pxs_files_new(result))
  return own(Files, result[0])
end

---Stores a copy of a file's bytes.
---@param path string
---@param bytes string
function Files:add(path, bytes)
  local items, count = array("uint8_t", bytes, "bytes")
  check(C.pxs_files_add(handle(Files, self, "self"), to.text(path, "path"), items, count))
end

---Says that a file cannot be had, and why. A level can do without some, such as art.
---@param path string
---@param reason string
function Files:addMissing(path, reason)
  check(C.pxs_files_add_missing(handle(Files, self, "self"), to.text(path, "path"), to.text(reason, "reason")))
end

---The path of a file that the last read lacked and that has not been added since, or else empty. A level can name any path, so keep to one folder if the level is not yours.
---@return string
function Files:getWanted()
  local list = lists.char
  repeat
    local status = C.pxs_files_get_wanted(handle(Files, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---A follower that has no plan yet.
---@return pixelstep.Follower
function Follower.new()
  local result = results["pxs_follower *"]
  check(C.pxs_follower_new(result))
  return own(Follower, result[0])
end

---A copy that continues identically, to roll back with the world.
---@return pixelstep.Follower
function Follower:clone()
  local result = results["pxs_follower *"]
  check(C.pxs_follower_clone(handle(Follower, self, "self"), result))
  return own(Follower, result[0])
end

---Sets how many ticks it may rehearse in one of the game's: at first 800.
---@param ticks integer
function Follower:setBudget(ticks)
  check(C.pxs_follower_set_budget(handle(Follower, self, "self"), to.uint32_t(ticks, "ticks")))
end

---The input that takes a controller's body towards the position x, y. Ask before the platforms move, with the tick that they are at.
---@param graph pixelstep.Graph
---@param world pixelstep.World
---@param controller pixelstep.Controller
---@param x number
---@param y number
---@param tick integer
---@return pixelstep.Input
function Follower:steer(graph, world, controller, x, y, tick)
  local result = results.pxs_input
  check(C.pxs_follower_steer(handle(Follower, self, "self"), handle(Graph, graph, "graph"), handle(World, world, "world"), handle(Controller, controller, "controller"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.uint64_t(tick, "tick"), result))
  return result[0]
end

---Whether the body is at rest, as near to its target as it can get.
---@return boolean
function Follower:hasArrived()
  local result = results.bool
  check(C.pxs_follower_has_arrived(handle(Follower, self, "self"), result))
  return result[0]
end

---Whether the search that built it ended within its budget.
---@return boolean
function Graph:isComplete()
  local result = results.bool
  check(C.pxs_graph_is_complete(handle(Graph, self, "self"), result))
  return result[0]
end

---The body's positions on the way between two places. There are none if no way was found.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return pixelstep.Points
function Graph:path(x1, y1, x2, y2)
  local list = lists.pxs_point
  repeat
    local status = C.pxs_graph_path(handle(Graph, self, "self"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---About how many ticks the way between two places takes, if one was found.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return integer?
function Graph:ticksBetween(x1, y1, x2, y2)
  local result = results.uint32_t
  check(C.pxs_graph_ticks_between(handle(Graph, self, "self"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), result, FOUND))
  if not FOUND[0] then return nil end
  return result[0]
end

---Whether the search ended within its budget. If not, what it did not reach means little.
---@return boolean
function Reach:isComplete()
  local result = results.bool
  check(C.pxs_reach_is_complete(handle(Reach, self, "self"), result))
  return result[0]
end

---How many of its budget's ticks the search used.
---@return integer
function Reach:getTicksPlayed()
  local result = results.uint64_t
  check(C.pxs_reach_get_ticks_played(handle(Reach, self, "self"), result))
  return from.uint64_t(result[0])
end

---The goals and the exits, in the order in which they were added.
---@return pixelstep.Goal[]
function Reach:getGoals()
  local list = lists.pxs_goal
  repeat
    local status = C.pxs_reach_get_goals(handle(Reach, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---One input for each tick, from the start until the body covers a goal. It is an error if that goal was not reached.
---@param goal integer
---@return pixelstep.Input[]
function Reach:getRoute(goal)
  local list = lists.pxs_input
  repeat
    local status = C.pxs_reach_get_route(handle(Reach, self, "self"), to.pxs_index(goal, "goal"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The keys: those on the route to the exit in the order of taking, and then the others.
---@return pixelstep.Key[]
function Reach:getKeys()
  local list = lists.pxs_key
  repeat
    local status = C.pxs_reach_get_keys(handle(Reach, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---For one of `reach:getKeys` that was not reached, the locks that are in the way.
---@param key integer
---@return pixelstep.Id[]
function Reach:getLocksBefore(key)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_reach_get_locks_before(handle(Reach, self, "self"), to.pxs_index(key, "key"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---All the still ground, reached or not.
---@return pixelstep.Ground[]
function Reach:getGround()
  local list = lists.pxs_ground
  repeat
    local status = C.pxs_reach_get_ground(handle(Reach, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The traps, nearest the start first.
---@return pixelstep.Trap[]
function Reach:getTraps()
  local list = lists.pxs_trap
  repeat
    local status = C.pxs_reach_get_traps(handle(Reach, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The position nearest to x, y at which the body stood or climbed, if it ever did.
---@param x number
---@param y number
---@return integer? x, integer? y
function Reach:nearest(x, y)
  local result = results.pxs_point
  check(C.pxs_reach_nearest(handle(Reach, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), result, FOUND))
  if not FOUND[0] then return nil end
  return result[0].x, result[0].y
end

---Starts from where a controller's body is, with its shape, rules and feel.
---@param world pixelstep.World
---@param controller pixelstep.Controller
---@return pixelstep.Search
function Search.new(world, controller)
  local result = results["pxs_search *"]
  check(C.pxs_search_new(handle(World, world, "world"), handle(Controller, controller, "controller"), result))
  return own(Search, result[0])
end

---Starts from where a stage's hero is, and knows its lifts, hazards, ice, checkpoints, keys and locks. Only the goals are left to add.
---@param stage pixelstep.Stage
---@param hero integer
---@return pixelstep.Search
function Search.onStage(stage, hero)
  local result = results["pxs_search *"]
  check(C.pxs_search_on_stage(handle(Stage, stage, "stage"), to.pxs_index(hero, "hero"), result))
  return own(Search, result[0])
end

---Adds a goal, such as a coin: a pixel for the body to cover. Goals and exits are numbered together.
---@param x number
---@param y number
function Search:addGoal(x, y)
  check(C.pxs_search_add_goal(handle(Search, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---Adds a goal that ends the level. A place from which it can be reached is no trap.
---@param x number
---@param y number
function Search:addExit(x, y)
  check(C.pxs_search_add_exit(handle(Search, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---Adds a sensor that kills.
---@param sensor pixelstep.Id
function Search:addHazard(sensor)
  check(C.pxs_search_add_hazard(handle(Search, self, "self"), to.pxs_id(sensor, "sensor")))
end

---Adds a sensor at which the body comes back after a death.
---@param sensor pixelstep.Id
function Search:addCheckpoint(sensor)
  check(C.pxs_search_add_checkpoint(handle(Search, self, "self"), to.pxs_id(sensor, "sensor")))
end

---Adds a solid that goes once the body has touched all of its keys, which are sensors.
---@param solid pixelstep.Id
---@param keys pixelstep.Id[]
function Search:addLock(solid, keys)
  local items, count = array("pxs_id", keys, "keys")
  check(C.pxs_search_add_lock(handle(Search, self, "self"), to.pxs_id(solid, "solid"), items, count))
end

---Adds a platform that goes through points at so many pixels a tick, and then back or round in a loop. It is at the first on tick 0.
---@param id pixelstep.Id
---@param points pixelstep.Points
---@param speed number
---@param isLoop boolean
function Search:addPlatform(id, points, speed, isLoop)
  local items, count = array("pxs_point", points, "points")
  check(C.pxs_search_add_platform(handle(Search, self, "self"), to.pxs_id(id, "id"), items, count, to.float(speed, "speed"), to.bool(isLoop, "isLoop")))
end

---Adds to the extent of the level, below which the body dies. With none, it holds every collider.
---@param x number
---@param y number
---@param width integer
---@param height integer
function Search:addBounds(x, y, width, height)
  check(C.pxs_search_add_bounds(handle(Search, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.uint32_t(width, "width"), to.uint32_t(height, "height")))
end

---Sets the tick that the platforms are at.
---@param tick integer
function Search:setTick(tick)
  check(C.pxs_search_set_tick(handle(Search, self, "self"), to.uint64_t(tick, "tick")))
end

---Sets how many ticks it may play and how much memory it may take: at first 60 million and 200 MB.
---@param ticks integer
---@param megabytes integer
function Search:setBudget(ticks, megabytes)
  check(C.pxs_search_set_budget(handle(Search, self, "self"), to.uint64_t(ticks, "ticks"), to.uint32_t(megabytes, "megabytes")))
end

---Sets whether it tries changing the buttons in mid-air. Without that it is several times quicker.
---@param enabled boolean
function Search:setAirControl(enabled)
  check(C.pxs_search_set_air_control(handle(Search, self, "self"), to.bool(enabled, "enabled")))
end

---Explores for a few milliseconds, for a game that has frames to draw. Gives its progress from 0 to 1, which is 1 only when it is done. `search:run` goes on from there, and any change starts over.
---@return number
function Search:step()
  local result = results.float
  check(C.pxs_search_step(handle(Search, self, "self"), result))
  return result[0]
end

---Explores all that the body can get to, which can take seconds.
---@return pixelstep.Reach
function Search:run()
  local result = results["pxs_reach *"]
  check(C.pxs_search_run(handle(Search, self, "self"), result))
  return own(Reach, result[0])
end

---Explores from all the ground of the level, and builds the graph for bodies of this search's kind.
---@return pixelstep.Graph
function Search:buildGraph()
  local result = results["pxs_graph *"]
  check(C.pxs_search_build_graph(handle(Search, self, "self"), result))
  return own(Graph, result[0])
end

---A filled rectangle. Each side of a shape is from 1 to 65,536 px, and of a body at most 4,096.
---@param width integer
---@param height integer
---@return pixelstep.Shape
function Shape.rect(width, height)
  local result = results["pxs_shape *"]
  check(C.pxs_shape_rect(to.uint32_t(width, "width"), to.uint32_t(height, "height"), result))
  return own(Shape, result[0])
end

---The ellipse that touches all four sides of its frame.
---@param width integer
---@param height integer
---@return pixelstep.Shape
function Shape.ellipse(width, height)
  local result = results["pxs_shape *"]
  check(C.pxs_shape_ellipse(to.uint32_t(width, "width"), to.uint32_t(height, "height"), result))
  return own(Shape, result[0])
end

---A frame with no pixels, to fill.
---@param width integer
---@param height integer
---@return pixelstep.Shape
function Shape.empty(width, height)
  local result = results["pxs_shape *"]
  check(C.pxs_shape_empty(to.uint32_t(width, "width"), to.uint32_t(height, "height"), result))
  return own(Shape, result[0])
end

---The pixels whose centres are in a polygon, which may be concave. Its corners are between pixels.
---@param corners pixelstep.Points
---@return pixelstep.Shape
function Shape.polygon(corners)
  local items, count = array("pxs_point", corners, "corners")
  local result = results["pxs_shape *"]
  check(C.pxs_shape_polygon(items, count, result))
  return own(Shape, result[0])
end

---A picture in text, with a line for each row. # is a pixel, and a full stop is none.
---@param text string
---@return pixelstep.Shape
function Shape.fromText(text)
  local result = results["pxs_shape *"]
  check(C.pxs_shape_from_text(to.text(text, "text"), result))
  return own(Shape, result[0])
end

---The pixels that are at least half opaque, from one byte for each, in reading order.
---@param width integer
---@param height integer
---@param bytes string
---@return pixelstep.Shape
function Shape.fromAlpha(width, height, bytes)
  local items, count = array("uint8_t", bytes, "bytes")
  local result = results["pxs_shape *"]
  check(C.pxs_shape_from_alpha(to.uint32_t(width, "width"), to.uint32_t(height, "height"), items, count, result))
  return own(Shape, result[0])
end

---As `shape:fromAlpha`, from four bytes for each pixel, of which the last is its alpha.
---@param width integer
---@param height integer
---@param bytes string
---@return pixelstep.Shape
function Shape.fromRgba(width, height, bytes)
  local items, count = array("uint8_t", bytes, "bytes")
  local result = results["pxs_shape *"]
  check(C.pxs_shape_from_rgba(to.uint32_t(width, "width"), to.uint32_t(height, "height"), items, count, result))
  return own(Shape, result[0])
end

---A copy, which shares its pixels until either is changed.
---@return pixelstep.Shape
function Shape:clone()
  local result = results["pxs_shape *"]
  check(C.pxs_shape_clone(handle(Shape, self, "self"), result))
  return own(Shape, result[0])
end

---A copy that is turned clockwise about its origin. Always turn the original, or the edges fray.
---@param degrees number
---@return pixelstep.Shape
function Shape:rotated(degrees)
  local result = results["pxs_shape *"]
  check(C.pxs_shape_rotated(handle(Shape, self, "self"), to.float(degrees, "degrees"), result))
  return own(Shape, result[0])
end

---Sets the origin, from the frame's top-left corner. A collider's position is where its origin is.
---@param x number
---@param y number
---@return pixelstep.Shape self
function Shape:setOrigin(x, y)
  check(C.pxs_shape_set_origin(handle(Shape, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y")))
  return self
end

---Mirrors it left to right, with any origin that was set.
---@return pixelstep.Shape self
function Shape:flipX()
  check(C.pxs_shape_flip_x(handle(Shape, self, "self")))
  return self
end

---Mirrors it top to bottom, with any origin that was set.
---@return pixelstep.Shape self
function Shape:flipY()
  check(C.pxs_shape_flip_y(handle(Shape, self, "self")))
  return self
end

---Adds the pixels of a brush at x, y, as far as they are inside the frame. Gives how many were new. To make ground of a tile map, fill an empty shape with each tile.
---@param brush pixelstep.Shape
---@param x number
---@param y number
---@return integer
function Shape:fill(brush, x, y)
  local result = results.uint64_t
  check(C.pxs_shape_fill(handle(Shape, self, "self"), handle(Shape, brush, "brush"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.uint64_t(result[0])
end

---Removes the pixels of a brush at x, y. Gives how many went.
---@param brush pixelstep.Shape
---@param x number
---@param y number
---@return integer
function Shape:carve(brush, x, y)
  local result = results.uint64_t
  check(C.pxs_shape_carve(handle(Shape, self, "self"), handle(Shape, brush, "brush"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.uint64_t(result[0])
end

---Its frame, its bounds and how many pixels it has.
---@return pixelstep.ShapeInfo
function Shape:getInfo()
  local result = results.pxs_shape_info
  check(C.pxs_shape_get_info(handle(Shape, self, "self"), result))
  return from.pxs_shape_info(result[0])
end

---Whether it has the pixel at x, y, from its origin.
---@param x number
---@param y number
---@return boolean
function Shape:contains(x, y)
  local result = results.bool
  check(C.pxs_shape_contains(handle(Shape, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return result[0]
end

---Its pixels as rectangles one pixel high, from its origin, for drawing.
---@return pixelstep.Rect[]
function Shape:getSpans()
  local list = lists.pxs_rect
  repeat
    local status = C.pxs_shape_get_spans(handle(Shape, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---As `shape:getSpans`, cut to a rectangle such as the screen. Only that part costs time.
---@param x number
---@param y number
---@param width integer
---@param height integer
---@return pixelstep.Rect[]
function Shape:getSpansIn(x, y, width, height)
  local list = lists.pxs_rect
  repeat
    local status = C.pxs_shape_get_spans_in(handle(Shape, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.uint32_t(width, "width"), to.uint32_t(height, "height"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The lines between its pixels and the space round them, one closed loop after another.
---@return pixelstep.Edge[]
function Shape:getOutline()
  local list = lists.pxs_edge
  repeat
    local status = C.pxs_shape_get_outline(handle(Shape, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---Changes a setting in play, for every hero. The value is written as in a settings file.
---@param name string
---@param value pixelstep.Value
function Stage:set(name, value)
  check(C.pxs_stage_set(handle(Stage, self, "self"), to.text(name, "name"), to.setting(value, "value")))
end

---The value of a setting that is in force, whether it was set or follows the level.
---@param name string
---@return pixelstep.Value
function Stage:get(name)
  local result = results.pxs_value
  check(C.pxs_stage_get(handle(Stage, self, "self"), to.text(name, "name"), result))
  return from.pxs_value(result[0])
end

---Opens a Tiled map or world, an LDtk or GameMaker project, a PNG or a text map from the disk. The settings, if any, are the text of a settings file.
---@param path string
---@param settings string?
---@param how pixelstep.Open?
---@return pixelstep.Stage
function Stage.open(path, settings, how)
  local result = results["pxs_stage *"]
  check(C.pxs_stage_open(to.text(path, "path"), settings == nil and NULL or to.text(settings, "settings"), how == nil and 0 or to.pxs_open(how, "how"), result))
  return own(Stage, result[0])
end

---As `stage:open`, from a text map: # is a block, @ the spawn, - a plank, H a ladder, and the slashes are slopes.
---@param map string
---@param settings string?
---@param how pixelstep.Open?
---@return pixelstep.Stage
function Stage.fromText(map, settings, how)
  local result = results["pxs_stage *"]
  check(C.pxs_stage_from_text(to.text(map, "map"), settings == nil and NULL or to.text(settings, "settings"), how == nil and 0 or to.pxs_open(how, "how"), result))
  return own(Stage, result[0])
end

---A copy that continues identically, with the same ids. It shares all pixels, so it is cheap.
---@return pixelstep.Stage
function Stage:clone()
  local result = results["pxs_stage *"]
  check(C.pxs_stage_clone(handle(Stage, self, "self"), result))
  return own(Stage, result[0])
end

---Makes it a copy of another, as a rollback does. Its world and its controllers stay valid.
---@param source pixelstep.Stage
function Stage:copyFrom(source)
  check(C.pxs_stage_copy_from(handle(Stage, self, "self"), handle(Stage, source, "source")))
end

---What loaded but is probably a mistake, a line for each.
---@return string
function Stage:getWarnings()
  local list = lists.char
  repeat
    local status = C.pxs_stage_get_warnings(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The events of the last tick, in a fixed order. They stay until the next tick.
---@return pixelstep.Event[]
function Stage:getEvents()
  local list = lists.pxs_event
  repeat
    local status = C.pxs_stage_get_events(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---How many ticks have run, which is what lifts go by.
---@return integer
function Stage:getTicks()
  local result = results.uint64_t
  check(C.pxs_stage_get_ticks(handle(Stage, self, "self"), result))
  return from.uint64_t(result[0])
end

---The extent of all the rooms.
---@return pixelstep.Rect
function Stage:getBounds()
  local result = results.pxs_rect
  check(C.pxs_stage_get_bounds(handle(Stage, self, "self"), result))
  return from.pxs_rect(result[0])
end

---A hash of the world, the heroes, the clock and all that has been taken or opened.
---@return string
function Stage:getChecksum()
  local result = results.pxs_checksum
  check(C.pxs_stage_get_checksum(handle(Stage, self, "self"), result))
  return from.pxs_checksum(result[0])
end

---Adds a collider that is treated as the level's own of a role are: a coin, a hazard, a crate.
---@param kind pixelstep.Kind
---@param shape pixelstep.Shape
---@param x number
---@param y number
---@param role pixelstep.Role
---@return pixelstep.Id
function Stage:add(kind, shape, x, y, role)
  local result = results.pxs_id
  check(C.pxs_stage_add(handle(Stage, self, "self"), to.pxs_kind(kind, "kind"), handle(Shape, shape, "shape"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.pxs_role(role, "role"), result))
  return from.pxs_id(result[0])
end

---Adds a platform that goes through points at so many pixels a tick, and then back or round in a loop. With a role, it can be a moving hazard, ladder or sheet of ice.
---@param kind pixelstep.Kind
---@param shape pixelstep.Shape
---@param points pixelstep.Points
---@param speed number
---@param isLoop boolean
---@param role pixelstep.Role?
---@return pixelstep.Id
function Stage:addLift(kind, shape, points, speed, isLoop, role)
  local items, count = array("pxs_point", points, "points")
  local result = results.pxs_id
  check(C.pxs_stage_add_lift(handle(Stage, self, "self"), to.pxs_kind(kind, "kind"), handle(Shape, shape, "shape"), items, count, to.float(speed, "speed"), to.bool(isLoop, "isLoop"), role == nil and 0 or to.pxs_role(role, "role"), result))
  return from.pxs_id(result[0])
end

---The colliders in the world that have a role.
---@param role pixelstep.Role
---@return pixelstep.Id[]
function Stage:withRole(role)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_stage_with_role(handle(Stage, self, "self"), to.pxs_role(role, "role"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The lifts that are in the world, in the order in which they move.
---@return pixelstep.Id[]
function Stage:getLifts()
  local list = lists.pxs_id
  repeat
    local status = C.pxs_stage_get_lifts(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---All that playing has changed, as bytes that every later release opens. The level is only named.
---@return string
function Stage:save()
  local list = lists.uint8_t
  repeat
    local status = C.pxs_stage_save(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---Continues from a save of the same level. Every id is as it was.
---@param bytes string
function Stage:load(bytes)
  local items, count = array("uint8_t", bytes, "bytes")
  check(C.pxs_stage_load(handle(Stage, self, "self"), items, count))
end

---The name of the level that a save is of, so that a game knows which to open.
---@param bytes string
---@return string
function Stage.levelOfSave(bytes)
  local items, count = array("uint8_t", bytes, "bytes")
  local list = lists.char
  repeat
    local status = C.pxs_stage_level_of_save(items, count, list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---Adds a hero with its feet at x, y, or at the nearest place where it fits. Gives its number, which is the lowest that is free.
---@param x number
---@param y number
---@return integer
function Stage:addHero(x, y)
  local result = results.pxs_index
  check(C.pxs_stage_add_hero(handle(Stage, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.pxs_index(result[0])
end

---Takes a hero and its body off the stage. The others keep their numbers.
---@param hero integer
function Stage:removeHero(hero)
  check(C.pxs_stage_remove_hero(handle(Stage, self, "self"), to.pxs_index(hero, "hero")))
end

---The number of every hero.
---@return integer[]
function Stage:getHeroes()
  local list = lists.pxs_index
  repeat
    local status = C.pxs_stage_get_heroes(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---A hero's place, body and score.
---@param hero integer
---@return pixelstep.Hero
function Stage:getHero(hero)
  local result = results.pxs_hero
  check(C.pxs_stage_get_hero(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), result))
  return from.pxs_hero(result[0])
end

---A hero's last move. The world does not keep its lists: see `stage:getHeroSensors`.
---@param hero integer
---@return pixelstep.Moved
function Stage:getHeroMove(hero)
  local result = results.pxs_moved
  check(C.pxs_stage_get_hero_move(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), result))
  return from.pxs_moved(result[0])
end

---The sensors that a hero touches, in the order in which it entered them.
---@param hero integer
---@return pixelstep.Id[]
function Stage:getHeroSensors(hero)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_stage_get_hero_sensors(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---Has a hero die in the next tick, as when an enemy catches it.
---@param hero integer
function Stage:kill(hero)
  check(C.pxs_stage_kill(handle(Stage, self, "self"), to.pxs_index(hero, "hero")))
end

---Puts a hero's feet at x, y, alive and at rest, whether or not it fits there.
---@param hero integer
---@param x number
---@param y number
function Stage:teleport(hero, x, y)
  check(C.pxs_stage_teleport(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---As `stage:teleport`, into any room, as a door does. x and y are in that room's own pixels.
---@param hero integer
---@param room integer
---@param x number
---@param y number
function Stage:enterRoom(hero, room, x, y)
  check(C.pxs_stage_enter_room(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), to.pxs_index(room, "room"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---Makes a hero come back with its feet at x, y, which is in the room that it is in.
---@param hero integer
---@param x number
---@param y number
function Stage:setCheckpoint(hero, x, y)
  check(C.pxs_stage_set_checkpoint(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---Every room, in the order of their numbers. A stage of one level has one.
---@return pixelstep.Room[]
function Stage:getRooms()
  local list = lists.pxs_room
  repeat
    local status = C.pxs_stage_get_rooms(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The number of the room that has exactly this name. It is an error if none has.
---@param name string
---@return integer
function Stage:roomNamed(name)
  local result = results.pxs_index
  check(C.pxs_stage_room_named(handle(Stage, self, "self"), to.text(name, "name"), result))
  return from.pxs_index(result[0])
end

---The number of the room that has the pixel at x, y, if any.
---@param x number
---@param y number
---@return integer?
function Stage:roomAt(x, y)
  local result = results.pxs_index
  check(C.pxs_stage_room_at(handle(Stage, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.pxs_index(result[0])
end

---Every object of a room, whether or not it collides. Spawn your enemies and art from these.
---@param room integer
---@return pixelstep.Object[]
function Stage:getObjects(room)
  local list = lists.pxs_object
  repeat
    local status = C.pxs_stage_get_objects(handle(Stage, self, "self"), to.pxs_index(room, "room"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---One object of a room, such as the one that an event names.
---@param room integer
---@param object integer
---@return pixelstep.Object
function Stage:getObject(room, object)
  local result = results.pxs_object
  check(C.pxs_stage_get_object(handle(Stage, self, "self"), to.pxs_index(room, "room"), to.pxs_index(object, "object"), result))
  return from.pxs_object(result[0])
end

---The objects of the keys that have been taken, in that order.
---@return pixelstep.Object[]
function Stage:getKeys()
  local list = lists.pxs_object
  repeat
    local status = C.pxs_stage_get_keys(handle(Stage, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The points of an object's polyline, polygon or path, in its room's own pixels.
---@param room integer
---@param object integer
---@return pixelstep.Points
function Stage:getPath(room, object)
  local list = lists.pxs_point
  repeat
    local status = C.pxs_stage_get_path(handle(Stage, self, "self"), to.pxs_index(room, "room"), to.pxs_index(object, "object"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---An object's properties or, with no object, its room's. What is nested has a name with full stops, such as stats.health, target.x, or loot.1 for the first of a list.
---@param room integer
---@param object integer?
---@return table<string, pixelstep.Value>
function Stage:getProperties(room, object)
  local list = lists.pxs_value
  repeat
    local status = C.pxs_stage_get_properties(handle(Stage, self, "self"), to.pxs_index(room, "room"), object == nil and -1 or to.pxs_index(object, "object"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The one of `stage:getProperties` that has a name, if any.
---@param room integer
---@param object integer?
---@param name string
---@return pixelstep.Value?
function Stage:getProperty(room, object, name)
  local result = results.pxs_value
  check(C.pxs_stage_get_property(handle(Stage, self, "self"), to.pxs_index(room, "room"), object == nil and -1 or to.pxs_index(object, "object"), to.text(name, "name"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_value(result[0])
end

---A collider's role and material, and the object that it was made from.
---@param id pixelstep.Id
---@return pixelstep.Thing
function Stage:getThing(id)
  local result = results.pxs_thing
  check(C.pxs_stage_get_thing(handle(Stage, self, "self"), to.pxs_id(id, "id"), result))
  return from.pxs_thing(result[0])
end

---An empty world.
---@return pixelstep.World
function World.new()
  local result = results["pxs_world *"]
  check(C.pxs_world_new(result))
  return own(World, result[0])
end

---A copy that continues identically, with the same ids. It shares all pixels, so it is cheap.
---@return pixelstep.World
function World:clone()
  local result = results["pxs_world *"]
  check(C.pxs_world_clone(handle(World, self, "self"), result))
  return own(World, result[0])
end

---Makes it a copy of another, as a rollback does. A stage's world refuses: copy the stage.
---@param source pixelstep.World
function World:copyFrom(source)
  check(C.pxs_world_copy_from(handle(World, self, "self"), handle(World, source, "source")))
end

---A hash of all that affects later calls. It is the same on every machine, and quick.
---@return string
function World:getChecksum()
  local result = results.pxs_checksum
  check(C.pxs_world_get_checksum(handle(World, self, "self"), result))
  return from.pxs_checksum(result[0])
end

---Adds a collider with its shape's origin at x, y. It may overlap others.
---@param kind pixelstep.Kind
---@param shape pixelstep.Shape
---@param x number
---@param y number
---@return pixelstep.Id
function World:add(kind, shape, x, y)
  local result = results.pxs_id
  check(C.pxs_world_add(handle(World, self, "self"), to.pxs_kind(kind, "kind"), handle(Shape, shape, "shape"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.pxs_id(result[0])
end

---Takes a collider out. Its id is never given out again.
---@param id pixelstep.Id
function World:remove(id)
  check(C.pxs_world_remove(handle(World, self, "self"), to.pxs_id(id, "id")))
end

---Whether an id names a collider here.
---@param id pixelstep.Id
---@return boolean
function World:contains(id)
  local result = results.bool
  check(C.pxs_world_contains(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return result[0]
end

---All the colliders, in the order in which they were added.
---@return pixelstep.Id[]
function World:getColliders()
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_get_colliders(handle(World, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---A collider's kind, place, tag and the like.
---@param id pixelstep.Id
---@return pixelstep.ColliderInfo
function World:getCollider(id)
  local result = results.pxs_collider_info
  check(C.pxs_world_get_collider(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return from.pxs_collider_info(result[0])
end

---Where a collider's origin is.
---@param id pixelstep.Id
---@return integer x, integer y
function World:getPosition(id)
  local result = results.pxs_point
  check(C.pxs_world_get_position(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return result[0].x, result[0].y
end

---The position with its fraction, for smooth cameras and sprites.
---@param id pixelstep.Id
---@return number x, number y
function World:getExactPosition(id)
  local result = results.pxs_exact_point
  check(C.pxs_world_get_exact_position(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return result[0].x, result[0].y
end

---A copy of a collider's shape as it is now, with all that was carved or turned.
---@param id pixelstep.Id
---@return pixelstep.Shape
function World:getShape(id)
  local result = results["pxs_shape *"]
  check(C.pxs_world_get_shape(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return own(Shape, result[0])
end

---A copy of a collider's shape before any turn.
---@param id pixelstep.Id
---@return pixelstep.Shape
function World:getOriginalShape(id)
  local result = results["pxs_shape *"]
  check(C.pxs_world_get_original_shape(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return own(Shape, result[0])
end

---Puts a collider somewhere, without pushing or carrying anything. It forgets its motion.
---@param id pixelstep.Id
---@param x number
---@param y number
function World:teleport(id, x, y)
  check(C.pxs_world_teleport(handle(World, self, "self"), to.pxs_id(id, "id"), to.int32_t(x, "x"), to.int32_t(y, "y")))
end

---Sets a number that means what the game wants. It is 0 at first.
---@param id pixelstep.Id
---@param tag integer
function World:setTag(id, tag)
  check(C.pxs_world_set_tag(handle(World, self, "self"), to.pxs_id(id, "id"), to.uint64_t(tag, "tag")))
end

---Sets the layers that a collider is on, which at first are all. Without masks, two colliders meet if they share a layer.
---@param id pixelstep.Id
---@param layers integer
function World:setLayers(id, layers)
  check(C.pxs_world_set_layers(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_layers(layers, "layers")))
end

---Sets the layers that a collider meets. Two meet if each one's mask has one of the other's layers.
---@param id pixelstep.Id
---@param mask integer
function World:setMask(id, mask)
  check(C.pxs_world_set_mask(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_layers(mask, "mask")))
end

---Switches a collider on or off. One that is off meets nothing, and queries do not find it.
---@param id pixelstep.Id
---@param enabled boolean
function World:setEnabled(id, enabled)
  check(C.pxs_world_set_enabled(handle(World, self, "self"), to.pxs_id(id, "id"), to.bool(enabled, "enabled")))
end

---Sets which way is down for a collider. A body stands by it, and a one-way stops motion towards it.
---@param id pixelstep.Id
---@param down pixelstep.Side
function World:setDown(id, down)
  check(C.pxs_world_set_down(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_side(down, "down")))
end

---Makes a collider a belt, which takes what stands on it along by so many pixels a tick.
---@param id pixelstep.Id
---@param speed number
function World:setSurfaceSpeed(id, speed)
  check(C.pxs_world_set_surface_speed(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(speed, "speed")))
end

---Changes a collider's shape, keeping its position. A body refuses one that does not fit.
---@param id pixelstep.Id
---@param shape pixelstep.Shape
function World:setShape(id, shape)
  check(C.pxs_world_set_shape(handle(World, self, "self"), to.pxs_id(id, "id"), handle(Shape, shape, "shape")))
end

---As `world:setShape`, lifting or lowering a standing body as far as a slope needs.
---@param id pixelstep.Id
---@param shape pixelstep.Shape
function World:fitShape(id, shape)
  check(C.pxs_world_fit_shape(handle(World, self, "self"), to.pxs_id(id, "id"), handle(Shape, shape, "shape")))
end

---Removes from a collider the pixels of a brush at x, y in the world. Gives how many went.
---@param id pixelstep.Id
---@param brush pixelstep.Shape
---@param x number
---@param y number
---@return integer
function World:carve(id, brush, x, y)
  local result = results.uint64_t
  check(C.pxs_world_carve(handle(World, self, "self"), to.pxs_id(id, "id"), handle(Shape, brush, "brush"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.uint64_t(result[0])
end

---Adds to a collider the pixels of a brush, as far as they are in its frame. Gives how many were new.
---@param id pixelstep.Id
---@param brush pixelstep.Shape
---@param x number
---@param y number
---@return integer
function World:fill(id, brush, x, y)
  local result = results.uint64_t
  check(C.pxs_world_fill(handle(World, self, "self"), to.pxs_id(id, "id"), handle(Shape, brush, "brush"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.uint64_t(result[0])
end

---Makes a collider go wherever another goes: a body that holds on, or a part of a vehicle.
---@param id pixelstep.Id
---@param holder pixelstep.Id
function World:attach(id, holder)
  check(C.pxs_world_attach(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_id(holder, "holder")))
end

---As `world:attach`, keeping the offset that the two have now, through teleports too.
---@param id pixelstep.Id
---@param holder pixelstep.Id
function World:fasten(id, holder)
  check(C.pxs_world_fasten(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_id(holder, "holder")))
end

---Makes a collider let go, if it is attached.
---@param id pixelstep.Id
function World:detach(id)
  check(C.pxs_world_detach(handle(World, self, "self"), to.pxs_id(id, "id")))
end

---Sticks a pin in a collider, at the middle of a pixel of the world, to follow its moves and turns.
---@param id pixelstep.Id
---@param x number
---@param y number
---@return number x, number y
function World:pin(id, x, y)
  local result = results.pxs_exact_point
  check(C.pxs_world_pin(handle(World, self, "self"), to.pxs_id(id, "id"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return result[0].x, result[0].y
end

---Where in the world the pin that `world:pin` gave is now.
---@param id pixelstep.Id
---@param pinX number
---@param pinY number
---@return number x, number y
function World:pinPosition(id, pinX, pinY)
  local result = results.pxs_exact_point
  check(C.pxs_world_pin_position(handle(World, self, "self"), to.pxs_id(id, "id"), to.double(pinX, "pinX"), to.double(pinY, "pinY"), result))
  return result[0].x, result[0].y
end

---Moves a body by one tick of a velocity, over slopes and by its rules. Gravity is part of the velocity, and is the game's to keep.
---@param id pixelstep.Id
---@param vx number
---@param vy number
---@return pixelstep.Moved
function World:moveBody(id, vx, vy)
  local result = results.pxs_moved
  check(C.pxs_world_move_body(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(vx, "vx"), to.float(vy, "vy"), result))
  return from.pxs_moved(result[0])
end

---Moves a body along a straight line and stops at the first hit, as bullets do.
---@param id pixelstep.Id
---@param vx number
---@param vy number
---@return pixelstep.Moved
function World:moveStraight(id, vx, vy)
  local result = results.pxs_moved
  check(C.pxs_world_move_straight(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(vx, "vx"), to.float(vy, "vy"), result))
  return from.pxs_moved(result[0])
end

---What `world:moveBody` would give, with its lists, but nothing moves.
---@param id pixelstep.Id
---@param vx number
---@param vy number
---@return pixelstep.Moved
function World:previewMove(id, vx, vy)
  local result = results.pxs_moved
  check(C.pxs_world_preview_move(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(vx, "vx"), to.float(vy, "vy"), result))
  return from.pxs_moved(result[0])
end

---Moves a ball, which bounces off the true slope of what it meets, rolls and comes to rest. Bounciness and friction are from 0 to 1.
---@param id pixelstep.Id
---@param vx number
---@param vy number
---@param bounciness number
---@param friction number
---@return pixelstep.Bounced
function World:moveBouncing(id, vx, vy, bounciness, friction)
  local result = results.pxs_bounced
  check(C.pxs_world_move_bouncing(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(vx, "vx"), to.float(vy, "vy"), to.float(bounciness, "bounciness"), to.float(friction, "friction"), result))
  return from.pxs_bounced(result[0])
end

---Moves a body so many pixels along the ground, up walls and round loops. Its down turns with it.
---@param id pixelstep.Id
---@param speed number
---@return pixelstep.MovedAlong
function World:moveAlong(id, speed)
  local result = results.pxs_moved_along
  check(C.pxs_world_move_along(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(speed, "speed"), result))
  return from.pxs_moved_along(result[0])
end

---As `world:moveAlong`, keeping its down. Ground that is too steep to walk stops it.
---@param id pixelstep.Id
---@param speed number
---@return pixelstep.MovedAlong
function World:moveAlongFloor(id, speed)
  local result = results.pxs_moved_along
  check(C.pxs_world_move_along_floor(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(speed, "speed"), result))
  return from.pxs_moved_along(result[0])
end

---Moves a solid, a one-way or a sensor by one tick of a velocity. It carries, pushes and crushes.
---@param id pixelstep.Id
---@param vx number
---@param vy number
---@return pixelstep.PlatformMoved
function World:movePlatform(id, vx, vy)
  local result = results.pxs_platform_moved
  check(C.pxs_world_move_platform(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(vx, "vx"), to.float(vy, "vy"), result))
  return from.pxs_platform_moved(result[0])
end

---As `world:movePlatform`, ending exactly at x, y. Following a path this way cannot drift.
---@param id pixelstep.Id
---@param x number
---@param y number
---@return pixelstep.PlatformMoved
function World:movePlatformTo(id, x, y)
  local result = results.pxs_platform_moved
  check(C.pxs_world_move_platform_to(handle(World, self, "self"), to.pxs_id(id, "id"), to.double(x, "x"), to.double(y, "y"), result))
  return from.pxs_platform_moved(result[0])
end

---Turns a platform about its origin, to so many degrees clockwise from its original shape.
---@param id pixelstep.Id
---@param degrees number
---@return pixelstep.PlatformMoved
function World:turnPlatformTo(id, degrees)
  local result = results.pxs_platform_moved
  check(C.pxs_world_turn_platform_to(handle(World, self, "self"), to.pxs_id(id, "id"), to.float(degrees, "degrees"), result))
  return from.pxs_platform_moved(result[0])
end

---Changes a platform's shape. Its riders rise and sink with it, and a solid pushes and crushes.
---@param id pixelstep.Id
---@param shape pixelstep.Shape
---@return pixelstep.PlatformMoved
function World:reshapePlatform(id, shape)
  local result = results.pxs_platform_moved
  check(C.pxs_world_reshape_platform(handle(World, self, "self"), to.pxs_id(id, "id"), handle(Shape, shape, "shape"), result))
  return from.pxs_platform_moved(result[0])
end

---Lets a body fall through the one-ways under it. Gives false unless one-ways alone hold it.
---@param id pixelstep.Id
---@return boolean
function World:dropThrough(id)
  local result = results.bool
  check(C.pxs_world_drop_through(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return result[0]
end

---Moves a body that is inside a solid to the nearest free place within a radius, if there is one.
---@param id pixelstep.Id
---@param radius integer
---@return integer? x, integer? y
function World:unstick(id, radius)
  local result = results.pxs_point
  check(C.pxs_world_unstick(handle(World, self, "self"), to.pxs_id(id, "id"), to.uint8_t(radius, "radius"), result, FOUND))
  if not FOUND[0] then return nil end
  return result[0].x, result[0].y
end

---The sensors that the body of this world's last move touched, in the order in which it reached them.
---@return pixelstep.Id[]
function World:getSensors()
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_get_sensors(handle(World, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The bodies that this world's last move crushed.
---@return pixelstep.Id[]
function World:getCrushed()
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_get_crushed(handle(World, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---What the bodies that this world's last move pushed, carried or passed over met.
---@return pixelstep.Encounter[]
function World:getEncounters()
  local list = lists.pxs_encounter
  repeat
    local status = C.pxs_world_get_encounters(handle(World, self, "self"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---What a body is riding now, if anything.
---@param id pixelstep.Id
---@return pixelstep.Id?
function World:getFloor(id)
  local result = results.pxs_id
  check(C.pxs_world_get_floor(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return from.pxs_id(result[0])
end

---The floor that a body would have at rest at x, y, if any. Use it to look ahead for a ledge.
---@param id pixelstep.Id
---@param x number
---@param y number
---@return pixelstep.Id?
function World:floorAt(id, x, y)
  local result = results.pxs_id
  check(C.pxs_world_floor_at(handle(World, self, "self"), to.pxs_id(id, "id"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.pxs_id(result[0])
end

---The slope that a body is on, if it has a floor.
---@param id pixelstep.Id
---@return pixelstep.Slope?
function World:getFloorSlope(id)
  local result = results.pxs_slope
  check(C.pxs_world_get_floor_slope(handle(World, self, "self"), to.pxs_id(id, "id"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_slope(result[0])
end

---How fast a body's floor is going, for momentum off a lift or a belt.
---@param id pixelstep.Id
---@return number x, number y
function World:getFloorVelocity(id)
  local result = results.pxs_vector
  check(C.pxs_world_get_floor_velocity(handle(World, self, "self"), to.pxs_id(id, "id"), result))
  return result[0].x, result[0].y
end

---What a body touches on one side, if anything.
---@param id pixelstep.Id
---@param side pixelstep.Side
---@return pixelstep.Contact?
function World:getContact(id, side)
  local result = results.pxs_contact
  check(C.pxs_world_get_contact(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_side(side, "side"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_contact(result[0])
end

---A solid that a collider would overlap at x, y, if any.
---@param id pixelstep.Id
---@param x number
---@param y number
---@return pixelstep.Id?
function World:placeMeeting(id, x, y)
  local result = results.pxs_id
  check(C.pxs_world_place_meeting(handle(World, self, "self"), to.pxs_id(id, "id"), to.int32_t(x, "x"), to.int32_t(y, "y"), result))
  return from.pxs_id(result[0])
end

---The colliders that this one overlaps and meets, in the order in which they were added.
---@param id pixelstep.Id
---@param filter pixelstep.Filter?
---@return pixelstep.Id[]
function World:overlaps(id, filter)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_overlaps(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_filter(filter, "filter"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The colliders that have the pixel at x, y.
---@param x number
---@param y number
---@param filter pixelstep.Filter?
---@return pixelstep.Id[]
function World:overlapsPoint(x, y, filter)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_overlaps_point(handle(World, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.pxs_filter(filter, "filter"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The colliders that have a pixel in a rectangle.
---@param x number
---@param y number
---@param width integer
---@param height integer
---@param filter pixelstep.Filter?
---@return pixelstep.Id[]
function World:overlapsRect(x, y, width, height, filter)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_overlaps_rect(handle(World, self, "self"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.uint32_t(width, "width"), to.uint32_t(height, "height"), to.pxs_filter(filter, "filter"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The colliders that a shape overlaps with its origin at x, y.
---@param shape pixelstep.Shape
---@param x number
---@param y number
---@param filter pixelstep.Filter?
---@return pixelstep.Id[]
function World:overlapsShape(shape, x, y, filter)
  local list = lists.pxs_id
  repeat
    local status = C.pxs_world_overlaps_shape(handle(World, self, "self"), handle(Shape, shape, "shape"), to.int32_t(x, "x"), to.int32_t(y, "y"), to.pxs_filter(filter, "filter"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The first collider on a line, if any. It cannot slip through a thin slope.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter pixelstep.Filter?
---@return pixelstep.Hit?
function World:castRay(x1, y1, x2, y2, filter)
  local result = results.pxs_hit
  check(C.pxs_world_cast_ray(handle(World, self, "self"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), to.pxs_filter(filter, "filter"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_hit(result[0])
end

---The first hit on every collider on a line, the nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter pixelstep.Filter?
---@return pixelstep.Hit[]
function World:castRayAll(x1, y1, x2, y2, filter)
  local list = lists.pxs_hit
  repeat
    local status = C.pxs_world_cast_ray_all(handle(World, self, "self"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), to.pxs_filter(filter, "filter"), list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---The first collider that a shape meets as its origin goes along a line, if any.
---@param shape pixelstep.Shape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter pixelstep.Filter?
---@return pixelstep.Hit?
function World:castShape(shape, x1, y1, x2, y2, filter)
  local result = results.pxs_hit
  check(C.pxs_world_cast_shape(handle(World, self, "self"), handle(Shape, shape, "shape"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), to.pxs_filter(filter, "filter"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_hit(result[0])
end

---The surface that `world:castRay` meets, with its normal. There is none from inside it.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter pixelstep.Filter?
---@return pixelstep.Contact?
function World:rayContact(x1, y1, x2, y2, filter)
  local result = results.pxs_contact
  check(C.pxs_world_ray_contact(handle(World, self, "self"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), to.pxs_filter(filter, "filter"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_contact(result[0])
end

---The surface that `world:castShape` meets, with its normal. There is none from inside it.
---@param shape pixelstep.Shape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter pixelstep.Filter?
---@return pixelstep.Contact?
function World:shapeContact(shape, x1, y1, x2, y2, filter)
  local result = results.pxs_contact
  check(C.pxs_world_shape_contact(handle(World, self, "self"), handle(Shape, shape, "shape"), to.int32_t(x1, "x1"), to.int32_t(y1, "y1"), to.int32_t(x2, "x2"), to.int32_t(y2, "y2"), to.pxs_filter(filter, "filter"), result, FOUND))
  if not FOUND[0] then return nil end
  return from.pxs_contact(result[0])
end

---Gives a body the default rules of a style, in place of all that was set.
---@param id pixelstep.Id
---@param style pixelstep.Style
function World:setStyle(id, style)
  check(C.pxs_world_set_style(handle(World, self, "self"), to.pxs_id(id, "id"), to.pxs_style(style, "style")))
end

---Sets one of a body's rules by its name, such as slope_max or step_max.
---@param id pixelstep.Id
---@param name string
---@param value number|boolean
function World:setRule(id, name, value)
  check(C.pxs_world_set_rule(handle(World, self, "self"), to.pxs_id(id, "id"), to.text(name, "name"), to.switchOrNumber(value, "value")))
end

---One of a body's rules by its name. The one named style is platformer, classic or top_down.
---@param id pixelstep.Id
---@param name string
---@return pixelstep.Value
function World:getRule(id, name)
  local result = results.pxs_value
  check(C.pxs_world_get_rule(handle(World, self, "self"), to.pxs_id(id, "id"), to.text(name, "name"), result))
  return from.pxs_value(result[0])
end
-- luacheck: pop
-- stylua: ignore end
-- End of what is generated.

-- The calls that do more than convert values

---An input as one number, for a replay or the network.
---@param input pixelstep.Input
---@return integer
function pixelstep.packInput(input)
  return to.pxs_input(input, "input")
end

---How many worlds, shapes and the like have not been freed, for finding leaks.
---@return integer
function pixelstep.liveHandles()
  return tonumber(C.pxs_live_handles()) --[[@as integer]]
end

---Saves it with any number of its controllers, as bytes that every later release opens.
---@param ... pixelstep.Controller
---@return string
function World:save(...)
  local world, count, list = handle(World, self, "self"), select("#", ...), lists.uint8_t
  local controllers = ffi.new("pxs_controller *[?]", count)
  for i = 1, count do
    controllers[i - 1] = handle(Controller, select(i, ...), "each controller")
  end
  repeat
    local status = C.pxs_world_save(world, controllers, count, list.items, list.capacity, list.count)
  until list:holds(status)
  return list:read()
end

---Opens a save as a new world and new controllers. Every id is as it was.
---@param bytes string
---@return pixelstep.World world, pixelstep.Controller ...
function World.load(bytes)
  local world, list, controllers = results["pxs_world *"], lists["pxs_controller *"], {}
  to.string(bytes, "bytes")
  repeat
    local status = C.pxs_world_load(bytes, #bytes, world, list.items, list.capacity, list.count)
  until list:holds(status)
  for i = 1, tonumber(list.count[0]) do
    controllers[i] = own(Controller, list.items[i - 1])
  end
  return own(World, world[0]), unpack(controllers)
end

---As `Stage.open`, through a function that gives a file's bytes, or nil and why not, as
---`love.filesystem.read` does. A level can name any path, so keep it to one folder.
---@param path string
---@param read fun(path: string): string?, any
---@param settings string?
---@param how pixelstep.Open?
---@return pixelstep.Stage
function Stage.read(path, read, settings, how)
  local files, stage = Files.new(), results["pxs_stage *"]
  local text, mode = settings and to.text(settings, "settings"), how and to.pxs_open(how, "how") or 0
  while true do
    local status = C.pxs_stage_read(files.pointer, to.text(path, "path"), text, mode, stage)
    if status ~= ENUMS.pxs_status.needs_file then
      files:free()
      check(status)
      return own(Stage, stage[0])
    end
    repeat
      local wanted = files:getWanted()
      local bytes, cause = read(wanted)
      if bytes then
        files:add(wanted, bytes)
      else
        files:addMissing(wanted, tostring(cause or "it could not be read"))
      end
    until files:getWanted() == ""
  end
end

---Runs one tick, of which there are 60 in a second, with an input for each hero from the first on.
---@param ... pixelstep.Input
---@return pixelstep.Event[] events What happened, in a fixed order.
function Stage:tick(...)
  local inputs = { ... }
  for i = 1, select("#", ...) do
    inputs[i] = inputs[i] == nil and 0 or inputs[i]
  end
  local items, count = array("pxs_input", inputs, "the inputs")
  check(C.pxs_stage_tick(handle(Stage, self, "self"), items, count, nil))
  return self:getEvents()
end

---Its world, to query, draw and dig, and to move the game's own bodies in between ticks.
---@return pixelstep.World
function Stage:getWorld()
  local world = results["pxs_world *"]
  check(C.pxs_stage_get_world(handle(Stage, self, "self"), world))
  -- It belongs to the stage, and so must keep that alive.
  return setmetatable({ pointer = world[0], stage = self }, World)
end

---The controller of whichever hero has this number: to animate it, throw it, hook it or change its feel.
---@param hero integer
---@return pixelstep.Controller
function Stage:getController(hero)
  local controller = results["pxs_controller *"]
  check(C.pxs_stage_get_controller(handle(Stage, self, "self"), to.pxs_index(hero, "hero"), controller))
  return setmetatable({ pointer = controller[0], stage = self }, Controller)
end

return pixelstep
