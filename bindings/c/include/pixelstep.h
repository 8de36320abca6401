// pixelstep moves 2D characters against pixel-exact scenery. docs/c.md is the manual.
//
// Generated from bindings/c/src by bindings/c/generate. Licence: MIT or Apache-2.0.
//
// - A call gives PXS_OK, or else it changes nothing and pxs_last_error says why.
// - Positions are in pixels, with x to the right and y down. Velocities are in pixels a tick.
// - Results go to the last arguments. A call that is made for its effect, such as a move, an add or
//   a carve, takes NULL for its result. A call with `found` leaves its result alone if that is false.
// - A struct that has a `size` can grow in a later release. Begin it, or the first of an array, with
//   PXS_SIZED. The other structs never change.
// - A list goes to an array with room for `capacity` items, and `count` is set to its length. If that
//   is more, nothing else is written and the call gives PXS_SHORT_BUFFER. NULL and 0 ask for the
//   length alone. Text is such a list, and its length includes the closing zero.
// - Strings are UTF-8. Those in a result are valid until their stage is freed.
// - A handle is checked on every use, so a freed one is an error. Freeing NULL does nothing. Any other
//   pointer must be NULL, or valid for its type and length until the call returns.
// - Any thread may call. Calls on one world or stage take turns.

#ifndef PIXELSTEP_H
#define PIXELSTEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The first value of a struct that has a `size`: `pxs_moved moved = PXS_SIZED(pxs_moved);`
#ifdef __cplusplus
extern "C++" template <typename T> inline T pxs_sized() {
    T sized = T();
    sized.size = sizeof(T);
    return sized;
}
#define PXS_SIZED(type) pxs_sized<type>()
#else
#define PXS_SIZED(type) {.size = sizeof(type)}
#endif

// The first value of a filter that finds some kinds on any layer:
// `pxs_filter walls = PXS_FILTER(PXS_KINDS_BLOCKING);`
#define PXS_FILTER(kinds) {sizeof(pxs_filter), (kinds), UINT32_MAX, {0}}
#define PXS_KINDS_BLOCKING (PXS_KIND_SOLID | PXS_KIND_SOLID_BODY | PXS_KIND_PUSHABLE_BODY)
#define PXS_KINDS_BODIES (PXS_KIND_BODY | PXS_KIND_SOLID_BODY | PXS_KIND_PUSHABLE_BODY)
#define PXS_KINDS_ALL (PXS_KINDS_BLOCKING | PXS_KIND_BODY | PXS_KIND_ONE_WAY | PXS_KIND_SENSOR)

// Whether a call worked, or the kind of reason why it did not.
enum pxs_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    PXS_OK = 0,
    // A pointer or a handle was null.
    PXS_NULL_POINTER = 1,
    // A handle was freed, or is of another type.
    PXS_BAD_HANDLE = 2,
    // An id names no collider in this world.
    PXS_STALE_ID = 3,
    // A value is NaN, out of range or malformed.
    PXS_BAD_ARGUMENT = 4,
    // A buffer is too short.
    PXS_SHORT_BUFFER = 5,
    // The call does not apply to this kind of collider, world or controller.
    PXS_WRONG_KIND = 6,
    // A body does not fit, or there is no place for a hero.
    PXS_BLOCKED = 7,
    // There is no such hero, room, object or goal.
    PXS_NOT_FOUND = 8,
    // A setting is unknown, or its value does not suit it.
    PXS_BAD_SETTING = 9,
    // A level could not be loaded.
    PXS_BAD_LEVEL = 10,
    // A level needs a file that has yet to be added.
    PXS_NEEDS_FILE = 11,
    // A save is damaged, from a later release, or of another level.
    PXS_BAD_SAVE = 12,
    // Something is past one of the library's limits.
    PXS_LIMIT = 13,
    // A bug in pixelstep. The handles that the call was using can now only be freed.
    PXS_PANIC = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_status pxs_status;
#else
typedef int32_t pxs_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a collider does. Each is a bit, so that a filter can have several.
enum pxs_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Blocks bodies from every side.
    PXS_KIND_SOLID = 1,
    // Holds bodies from above, by its own down.
    PXS_KIND_ONE_WAY = 2,
    // Blocks nothing, and is reported when a body touches it.
    PXS_KIND_SENSOR = 4,
    // A character, which passes through other plain bodies.
    PXS_KIND_BODY = 8,
    // A body that blocks other bodies and carries its riders.
    PXS_KIND_SOLID_BODY = 16,
    // A solid body that other bodies push.
    PXS_KIND_PUSHABLE_BODY = 32,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_kind pxs_kind;
#else
typedef int32_t pxs_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A side, or the direction towards it, in the world's axes.
enum pxs_side
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No side. Only results have it.
    PXS_SIDE_NONE = 0,
    // Towards lesser x.
    PXS_SIDE_LEFT = 1,
    // Towards greater x.
    PXS_SIDE_RIGHT = 2,
    // Towards lesser y.
    PXS_SIDE_TOP = 3,
    // Towards greater y.
    PXS_SIDE_BOTTOM = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_side pxs_side;
#else
typedef int32_t pxs_side;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a controlled body is doing, for choosing an animation.
enum pxs_stance
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Jumping or falling.
    PXS_STANCE_AIRBORNE = 0,
    // Standing or running on a floor, or anywhere for a top-down body.
    PXS_STANCE_GROUNDED = 1,
    // In its crouching shape.
    PXS_STANCE_CROUCHING = 2,
    // Falling slowly against a wall.
    PXS_STANCE_WALL_SLIDING = 3,
    // On a ladder.
    PXS_STANCE_CLIMBING = 4,
    // Holding on to a wall.
    PXS_STANCE_WALL_CLIMBING = 5,
    // In a dash.
    PXS_STANCE_DASHING = 6,
    // Hanging from a ledge, or pulling itself up.
    PXS_STANCE_HANGING = 7,
    // In water.
    PXS_STANCE_SWIMMING = 8,
    // In the air on a rope.
    PXS_STANCE_SWINGING = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_stance pxs_stance;
#else
typedef int32_t pxs_stance;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A kind of jump.
enum pxs_jump
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It did not jump.
    PXS_JUMP_NONE = 0,
    // From a floor.
    PXS_JUMP_FLOOR = 1,
    // Just after leaving a floor, a ladder or a wall.
    PXS_JUMP_COYOTE = 2,
    // From a ladder, or straight up from a wall or a ledge.
    PXS_JUMP_CLIMBING = 3,
    // Away from a wall.
    PXS_JUMP_WALL = 4,
    // One of its air jumps.
    PXS_JUMP_AIR = 5,
    // The game called `pxs_controller_jump`.
    PXS_JUMP_FORCED = 6,
    // A stroke under water.
    PXS_JUMP_STROKE = 7,
    // Out of the water.
    PXS_JUMP_LEAP = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_jump pxs_jump;
#else
typedef int32_t pxs_jump;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The rules that a body starts from.
enum pxs_style
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Seen from the side. Every body has these at first.
    PXS_STYLE_PLATFORMER = 0,
    // The well-known GameMaker loop exactly, with its faults. It uses only slope_max.
    PXS_STYLE_CLASSIC = 1,
    // Seen from above, with no floor.
    PXS_STYLE_TOP_DOWN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_style pxs_style;
#else
typedef int32_t pxs_style;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a value is.
enum pxs_type
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing is set, or it follows another setting.
    PXS_TYPE_NONE = 0,
    // True or false, whose number is 1 or 0.
    PXS_TYPE_BOOL = 1,
    // A number.
    PXS_TYPE_NUMBER = 2,
    // Text. A setting that is a list or a table is given as JSON.
    PXS_TYPE_TEXT = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_type pxs_type;
#else
typedef int32_t pxs_type;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to make of a level's file.
enum pxs_open
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // One level, with the first hero at its spawn.
    PXS_OPEN_LEVEL = 0,
    // One level, for a game that adds its own heroes or bodies.
    PXS_OPEN_WITHOUT_HEROES = 1,
    // Every level of a project or a world, as rooms that load near a hero.
    PXS_OPEN_ROOMS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_open pxs_open;
#else
typedef int32_t pxs_open;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event is. Later releases may add kinds.
enum pxs_event_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The hero came back at its checkpoint.
    PXS_EVENT_RESPAWNED = 0,
    // The hero jumped, or made a stroke.
    PXS_EVENT_JUMPED = 1,
    // The hero began a dash.
    PXS_EVENT_DASHED = 2,
    // The hero began to drop through a one-way.
    PXS_EVENT_DROPPED = 3,
    // The hero took hold of the collider: a ladder, a wall or a ledge.
    PXS_EVENT_GRABBED = 4,
    // The hero bumped its head on the collider.
    PXS_EVENT_BUMPED = 5,
    // The hero came down on the collider.
    PXS_EVENT_LANDED = 6,
    // The hero began to touch the collider, which is any sensor.
    PXS_EVENT_ENTERED = 7,
    // The hero took the collider, a pickup or a key, out of the world.
    PXS_EVENT_COLLECTED = 8,
    // The key that was just taken opened the collider, a lock.
    PXS_EVENT_OPENED = 9,
    // The collider became the hero's checkpoint.
    PXS_EVENT_CHECKPOINT = 10,
    // The hero reached the collider, an exit.
    PXS_EVENT_FINISHED = 11,
    // The hero no longer touches the collider, a sensor.
    PXS_EVENT_LEFT = 12,
    // The collider, a lift, crushed the hero. With no hero, the collider is a body that was crushed.
    PXS_EVENT_CRUSHED = 13,
    // The hero died, of the collider if there is one.
    PXS_EVENT_DIED = 14,
    // The hero is now in the room.
    PXS_EVENT_CHANGED_ROOM = 15,
    // The room's colliders were taken out of the world.
    PXS_EVENT_ROOM_UNLOADED = 16,
    // The room's colliders were put into the world.
    PXS_EVENT_ROOM_LOADED = 17,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_event_kind pxs_event_kind;
#else
typedef int32_t pxs_event_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a stage does with a collider.
enum pxs_role
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing.
    PXS_ROLE_NONE = 0,
    // A sensor that a hero climbs.
    PXS_ROLE_LADDER = 1,
    // A sensor in which a hero swims.
    PXS_ROLE_WATER = 2,
    // A sensor that kills a hero.
    PXS_ROLE_HAZARD = 3,
    // Ground on which a hero is slow to start and to stop.
    PXS_ROLE_ICE = 4,
    // A body that falls, and that heroes push.
    PXS_ROLE_CRATE = 5,
    // A solid that goes when its key is taken.
    PXS_ROLE_LOCK = 6,
    // A pickup that opens locks.
    PXS_ROLE_KEY = 7,
    // A sensor at which a hero comes back after a death.
    PXS_ROLE_CHECKPOINT = 8,
    // A sensor that ends the level. What happens then is up to the game.
    PXS_ROLE_EXIT = 9,
    // A sensor that goes when a hero touches it.
    PXS_ROLE_PICKUP = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_role pxs_role;
#else
typedef int32_t pxs_role;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The buttons of one tick's input, a bit for each. The bit 32 is left to the game.
enum pxs_button
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing is held.
    PXS_BUTTON_NONE = 0,
    // Run left.
    PXS_BUTTON_LEFT = 1,
    // Run right.
    PXS_BUTTON_RIGHT = 2,
    // Climb up.
    PXS_BUTTON_UP = 4,
    // Crouch, or climb down. With jump, drop through a one-way.
    PXS_BUTTON_DOWN = 8,
    // Jump. Hold it to go higher.
    PXS_BUTTON_JUMP = 16,
    // Dash, if the feel has one.
    PXS_BUTTON_DASH = 64,
    // Hold on to a wall or a ledge, if the feel allows it.
    PXS_BUTTON_GRAB = 128,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum pxs_button pxs_button;
#else
typedef int32_t pxs_button;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Turns buttons into a body's moves: running, jumping, dashing, crouching, climbing, swimming and
// swinging. It keeps no world, so the same one works in a clone.
typedef struct pxs_controller pxs_controller;

// A level's files in memory, for a game that keeps them in an archive or has to fetch them.
typedef struct pxs_files pxs_files;

// Steers one body along a graph. It rehearses each move in the world before it makes it.
typedef struct pxs_follower pxs_follower;

// How one kind of body gets about one level. Any number of followers can share it.
typedef struct pxs_graph pxs_graph;

// Where a hero can get to. Every route replays exactly, but finding none is no proof.
typedef struct pxs_reach pxs_reach;

// A level, a hero and what to look for. It has its own copy of them, and plays the real controller.
typedef struct pxs_search pxs_search;

// A set of pixels in a frame. Whatever is given one keeps a copy, which shares its pixels, so it
// can be changed or freed afterwards.
typedef struct pxs_shape pxs_shape;

// A level that runs. It moves its lifts, plays its heroes, and knows its hazards, checkpoints,
// pickups, keys, locks, exits and rooms.
typedef struct pxs_stage pxs_stage;

// Holds colliders, moves them and answers questions about them. There is no global step: the game
// moves its platforms, and then its bodies.
typedef struct pxs_world pxs_world;

// One tick's input: `pxs_button` bits, and what `pxs_input_with_stick` adds. It is fit for the wire.
typedef uint32_t pxs_input;

// A pixel. x points right and y down.
typedef struct {
    // Pixels to the right.
    int32_t x;
    // Pixels down.
    int32_t y;
} pxs_point;

// A rectangle of whole pixels.
typedef struct {
    // The leftmost column.
    int32_t x;
    // The top row.
    int32_t y;
    // Columns.
    uint32_t width;
    // Rows.
    uint32_t height;
} pxs_rect;

// A shape's measurements, from its origin.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The rectangle that can hold pixels.
    pxs_rect frame;
    // The least rectangle round the pixels. It has no size if there are none.
    pxs_rect bounds;
    // How many pixels it has.
    uint64_t pixel_count;
} pxs_shape_info;

// A straight piece of an outline. Its ends are between pixels.
typedef struct {
    // Where it begins.
    pxs_point from;
    // Where it ends.
    pxs_point to;
} pxs_edge;

// A hash of all that affects later calls, which is the same on every machine.
typedef uint64_t pxs_checksum;

// Names a collider in a world, and in its clones and saves. It has at most 53 bits. 0 is none.
typedef uint64_t pxs_id;

// A bit for each of 32 layers.
typedef uint32_t pxs_layers;

// A velocity in pixels a tick, or a direction one pixel long.
typedef struct {
    // To the right.
    float x;
    // Down.
    float y;
} pxs_vector;

// A collider as it is now.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // What it does.
    pxs_kind kind;
    // Where its shape's origin is.
    int32_t x;
    // Where its shape's origin is.
    int32_t y;
    // Its shape's frame, in world pixels.
    pxs_rect frame;
    // The game's own number.
    uint64_t tag;
    // What it is attached to, if anything.
    pxs_id attached_to;
    // The layers that it is on.
    pxs_layers layers;
    // The layers that it meets.
    pxs_layers mask;
    // Which way is down for it.
    pxs_side down;
    // Its speed as a belt, in pixels a tick.
    float surface_speed;
    // The degrees that it was last turned to. Draw its sprite at this angle.
    float angle;
    // The velocity of its last move, less any axis on which it was blocked.
    pxs_vector velocity;
    // Whether it is switched on.
    bool enabled;
} pxs_collider_info;

// A position with its fraction.
typedef struct {
    // Pixels to the right.
    double x;
    // Pixels down.
    double y;
} pxs_exact_point;

// The result of moving a body.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Where it is now.
    int32_t x;
    // Where it is now.
    int32_t y;
    // It stopped at a ledge, by the rule stop_at_ledges.
    bool at_ledge;
    // It began inside a solid: see `pxs_world_unstick`.
    bool stuck;
    // What it stands on, if anything.
    pxs_id floor;
    // What stopped it along x, if anything.
    pxs_id blocked_x;
    // What stopped it along y, if anything. Landing exactly on a floor is no block.
    pxs_id blocked_y;
    // The side of the body that was stopped along x.
    pxs_side side_x;
    // The side of the body that was stopped along y.
    pxs_side side_y;
    // How many sensors it touched on the way: see `pxs_world_get_sensors`.
    uint32_t sensor_count;
    // How much the bodies that it pushed or carried met: see `pxs_world_get_encounters`.
    uint32_t encounter_count;
} pxs_moved;

// The result of moving a ball.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Where it is now.
    int32_t x;
    // Where it is now.
    int32_t y;
    // The side of the ball that last bounced.
    pxs_side side;
    // What it last bounced off, if anything. Rolling is no bounce.
    pxs_id hit;
    // Its velocity now. Add gravity to it for the next move.
    pxs_vector velocity;
    // How many sensors it touched on the way.
    uint32_t sensor_count;
    // How much the bodies that it carried met.
    uint32_t encounter_count;
    // It lies still. Go on moving it, so that it wakes when the ground changes.
    bool at_rest;
    // It began inside a solid.
    bool stuck;
} pxs_bounced;

// The result of moving a body along the ground.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Where it is now.
    int32_t x;
    // Where it is now.
    int32_t y;
    // The side of the body that was stopped.
    pxs_side side;
    // What stopped it, if anything.
    pxs_id blocked;
    // What it stands on, if anything. With nothing, it has left the ground.
    pxs_id floor;
    // One pixel along the ground. Times the speed, it is the velocity to fly on with.
    pxs_vector tangent;
    // How many sensors it touched on the way.
    uint32_t sensor_count;
    // How much the bodies that it pushed or carried met.
    uint32_t encounter_count;
    // It stopped at a ledge.
    bool at_ledge;
    // It began inside a solid.
    bool stuck;
} pxs_moved_along;

// The result of moving a platform.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Where it is now.
    int32_t x;
    // Where it is now.
    int32_t y;
    // How many bodies had nowhere to go: see `pxs_world_get_crushed`.
    uint32_t crushed_count;
    // How much the bodies that it moved or passed over met: see `pxs_world_get_encounters`.
    uint32_t encounter_count;
} pxs_platform_moved;

// One thing that a body met during the move of another collider.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The side of the body that was stopped. A sensor has none.
    pxs_side side;
    // The body.
    pxs_id body;
    // What kept it from going along, or a sensor that it touched.
    pxs_id other;
} pxs_encounter;

// How steep a floor is, as a fraction in lowest terms.
typedef struct {
    // Pixels up, or down if it is negative.
    int32_t rise;
    // Pixels to the right; at least 1.
    int32_t run;
} pxs_slope;

// Where something touches a surface, and which way the surface faces there.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The touched pixel of the surface that is nearest the middle of them all.
    int32_t x;
    // The touched pixel of the surface that is nearest the middle of them all.
    int32_t y;
    // The least rectangle round all the touched pixels.
    pxs_rect area;
    // Straight out of the surface. On flat ground it is 0, -1.
    pxs_vector normal;
    // The collider that is touched.
    pxs_id id;
} pxs_contact;

// Which colliders a query finds. Those that are switched off are never found.
//
// Begin one with `PXS_FILTER`. A null filter finds everything.
typedef struct {
    // Set by `PXS_FILTER`.
    uint32_t size;
    // The `pxs_kind` bits of the kinds to find.
    uint32_t kinds;
    // Only colliders on one of these layers are found.
    pxs_layers layers;
    // Colliders to leave out, such as the one that is asking. The rest are 0.
    pxs_id excluded[8];
} pxs_filter;

// Where a ray or a shape that was cast met a collider.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The ray's first pixel in the collider, or the shape's last position before it.
    int32_t x;
    // The ray's first pixel in the collider, or the shape's last position before it.
    int32_t y;
    // The side of the collider that was met. It has none if the cast began inside.
    pxs_side face;
    // The collider.
    pxs_id id;
} pxs_hit;

// What a controller is doing, and what happened in its last update.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // What it is doing.
    pxs_stance stance;
    // The body that it moves.
    pxs_id body;
    // Its velocity over its floor, or in the air.
    pxs_vector velocity;
    // Its body's down, leaving out the turns of a loop.
    pxs_side down;
    // The length of its rope in pixels, or 0 with none.
    float rope_length;
    // How many air jumps it has left.
    uint8_t air_jumps_left;
    // Whether it has a dash to use.
    bool can_dash;
    // Whether it is in its crouching shape, which can be so in any stance.
    bool is_crouching;
    // It began a dash.
    bool dashed;
    // It began to drop through a one-way.
    bool dropped;
    // It came down on a floor.
    bool landed;
    // How fast it came down, if it did.
    pxs_vector landing_velocity;
    // How it jumped, if it did.
    pxs_jump jumped;
    // The ladder, wall or ledge that it took hold of, if any.
    pxs_id grabbed;
    // What it bumped its head on, if anything.
    pxs_id bumped;
} pxs_controller_state;

// The value of a setting, or of a property in a level.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // What it is.
    pxs_type kind;
    // Its number, or else 0.
    double number;
    // Its text, or else empty.
    const char *text;
    // A property's name. A setting's is empty.
    const char *name;
} pxs_value;

// The number of a hero, a room, an object or a goal, from 0. -1 is none.
typedef int32_t pxs_index;

// Something that happened in a tick.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // What happened.
    pxs_event_kind kind;
    // What else was involved, if anything. It may no longer be in the world.
    pxs_id collider;
    // That collider's role.
    pxs_role role;
    // The hero that it happened to, if any.
    pxs_index hero;
    // The room that the collider comes from, or else the one where it happened.
    pxs_index room;
    // Which of that room's objects the collider was made from, if any.
    pxs_index object;
    // Where the pickup, lock, checkpoint or room is, or else the hero or the body.
    int32_t x;
    // Where the pickup, lock, checkpoint or room is, or else the hero or the body.
    int32_t y;
} pxs_event;

// A body with a controller, which dies and comes back.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Where its feet were when the last tick ended.
    int32_t x;
    // Where its feet were when the last tick ended.
    int32_t y;
    // The room that it is in, or was last in.
    pxs_index room;
    // Its body, which is switched off while it is dead.
    pxs_id body;
    // Where its feet come back after a death.
    pxs_point checkpoint;
    // How often it has died.
    uint32_t deaths;
    // How many pickups it has collected, not counting keys.
    uint32_t pickups;
    // Whether it is in the world, and not waiting to respawn.
    bool is_alive;
} pxs_hero;

// One of a stage's levels.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The height of a tile in pixels, or 0 if it has no tiles.
    uint32_t tile_size;
    // Its name in its project, or else its file's.
    const char *name;
    // Its rectangle in the world.
    pxs_rect bounds;
    // Where its 0, 0 is in the world. Add this to the positions of its objects and art.
    pxs_point offset;
    // Whether its colliders are in the world.
    bool is_loaded;
} pxs_room;

// A Tiled object, an LDtk entity, a GameMaker instance, or a tile that is named like a goal.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Its room.
    pxs_index room;
    // Its number in that room.
    pxs_index index;
    // How far it is turned, in degrees clockwise.
    float rotation;
    // Its id in the file, by which properties refer to it.
    const char *id;
    // Its name. It is empty in LDtk.
    const char *name;
    // Its class, or the name of its entity or GameMaker object.
    const char *class_name;
    // The name of its layer.
    const char *layer;
    // The tileset of the tile that it shows. It is empty if it shows none.
    const char *tileset;
    // That tile's id in its tileset, from 0.
    uint32_t tile;
    // The rectangle round it, in its room's own pixels. A point has no size.
    pxs_rect bounds;
    // Whether it is mirrored left to right, before it is turned.
    bool flip_x;
    // Whether it is mirrored top to bottom, before it is turned.
    bool flip_y;
} pxs_object;

// What a stage knows of a collider.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // What the stage does with it.
    pxs_role role;
    // The name of the level's sensor or lift that it is, or else empty.
    const char *name;
    // Its material, or else empty.
    const char *material;
    // The room of the object that it was made from, if any.
    pxs_index room;
    // That object.
    pxs_index object;
} pxs_thing;

// A goal or an exit.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The pixel to cover.
    int32_t x;
    // The pixel to cover.
    int32_t y;
    // Whether a route was found.
    bool is_reached;
    // Whether that route stands on the level's top edge, for want of another way.
    bool is_over_roof;
    // The length of that route.
    uint64_t ticks;
} pxs_goal;

// A key that a search took, or wanted and could not get to.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // Whether a route was found.
    bool is_reached;
    // Whether that is the route to the first exit that has one.
    bool is_on_route;
    // Whether a lock that it opens is in the way.
    bool is_behind_own_lock;
    // Its sensor.
    pxs_id id;
    // The tick of that route at which it is taken.
    uint64_t ticks;
} pxs_key;

// A stretch of still ground that the body could walk along.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The body's position at one end.
    pxs_point first;
    // The body's position at the other.
    pxs_point last;
    // Whether the body got there.
    bool is_reached;
    // Whether it is in a trap.
    bool is_in_trap;
} pxs_ground;

// A place that the body can get into, and from which it can neither finish nor get back by dying.
typedef struct {
    // Set by `PXS_SIZED`.
    uint32_t size;
    // The first position in it that the body came to.
    int32_t x;
    // The first position in it that the body came to.
    int32_t y;
    // Holds the positions at which the body stood or climbed in it.
    pxs_rect area;
    // Whether it is no trap for a body that comes with other keys.
    bool needs_key;
    // Whether the body only comes back at a checkpoint that is in it too.
    bool has_checkpoint;
} pxs_trap;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// How many handles have been made and not freed, for finding leaks.
size_t pxs_live_handles(void);

// Why this thread's last refused call was refused, in one line of UTF-8. It is empty before the
// first, and valid until the next.
const char *pxs_last_error(void);

// The same buttons with a gamepad's stick, each axis from -1 to 1. Take out the dead zone first.
pxs_status pxs_input_with_stick(pxs_input input, float x, float y, pxs_input *result);

// A filled rectangle. Each side of a shape is from 1 to 65,536 px, and of a body at most 4,096.
pxs_status pxs_shape_rect(uint32_t width, uint32_t height, pxs_shape **shape);

// The ellipse that touches all four sides of its frame.
pxs_status pxs_shape_ellipse(uint32_t width, uint32_t height, pxs_shape **shape);

// A frame with no pixels, to fill.
pxs_status pxs_shape_empty(uint32_t width, uint32_t height, pxs_shape **shape);

// The pixels whose centres are in a polygon, which may be concave. Its corners are between pixels.
pxs_status pxs_shape_polygon(const pxs_point *corners, size_t count, pxs_shape **shape);

// A picture in text, with a line for each row. # is a pixel, and a full stop is none.
pxs_status pxs_shape_from_text(const char *text, pxs_shape **shape);

// The pixels that are at least half opaque, from one byte for each, in reading order.
pxs_status pxs_shape_from_alpha(uint32_t width,
                                uint32_t height,
                                const uint8_t *bytes,
                                size_t count,
                                pxs_shape **shape);

// As `pxs_shape_from_alpha`, from four bytes for each pixel, of which the last is its alpha.
pxs_status pxs_shape_from_rgba(uint32_t width,
                               uint32_t height,
                               const uint8_t *bytes,
                               size_t count,
                               pxs_shape **shape);

// A copy, which shares its pixels until either is changed.
pxs_status pxs_shape_clone(const pxs_shape *shape, pxs_shape **clone);

// A copy that is turned clockwise about its origin. Always turn the original, or the edges fray.
pxs_status pxs_shape_rotated(const pxs_shape *shape, float degrees, pxs_shape **rotated);

// Frees a shape.
pxs_status pxs_shape_free(pxs_shape *shape);

// Sets the origin, from the frame's top-left corner. A collider's position is where its origin is.
pxs_status pxs_shape_set_origin(pxs_shape *shape, int32_t x, int32_t y);

// Mirrors it left to right, with any origin that was set.
pxs_status pxs_shape_flip_x(pxs_shape *shape);

// Mirrors it top to bottom, with any origin that was set.
pxs_status pxs_shape_flip_y(pxs_shape *shape);

// Adds the pixels of a brush at x, y, as far as they are inside the frame. Gives how many were new.
// To make ground of a tile map, fill an empty shape with each tile.
pxs_status pxs_shape_fill(pxs_shape *shape,
                          const pxs_shape *brush,
                          int32_t x,
                          int32_t y,
                          uint64_t *changed);

// Removes the pixels of a brush at x, y. Gives how many went.
pxs_status pxs_shape_carve(pxs_shape *shape,
                           const pxs_shape *brush,
                           int32_t x,
                           int32_t y,
                           uint64_t *changed);

// Its frame, its bounds and how many pixels it has.
pxs_status pxs_shape_get_info(const pxs_shape *shape, pxs_shape_info *info);

// Whether it has the pixel at x, y, from its origin.
pxs_status pxs_shape_contains(const pxs_shape *shape, int32_t x, int32_t y, bool *contains);

// Its pixels as rectangles one pixel high, from its origin, for drawing.
pxs_status pxs_shape_get_spans(const pxs_shape *shape,
                               pxs_rect *spans,
                               size_t capacity,
                               size_t *count);

// As `pxs_shape_get_spans`, cut to a rectangle such as the screen. Only that part costs time.
pxs_status pxs_shape_get_spans_in(const pxs_shape *shape,
                                  int32_t x,
                                  int32_t y,
                                  uint32_t width,
                                  uint32_t height,
                                  pxs_rect *spans,
                                  size_t capacity,
                                  size_t *count);

// The lines between its pixels and the space round them, one closed loop after another.
pxs_status pxs_shape_get_outline(const pxs_shape *shape,
                                 pxs_edge *edges,
                                 size_t capacity,
                                 size_t *count);

// An empty world.
pxs_status pxs_world_new(pxs_world **world);

// A copy that continues identically, with the same ids. It shares all pixels, so it is cheap.
pxs_status pxs_world_clone(const pxs_world *world, pxs_world **clone);

// Makes it a copy of another, as a rollback does. A stage's world refuses: copy the stage.
pxs_status pxs_world_copy_from(pxs_world *world, const pxs_world *source);

// Frees a world. A stage's world refuses, and goes with the stage.
pxs_status pxs_world_free(pxs_world *world);

// A hash of all that affects later calls. It is the same on every machine, and quick.
pxs_status pxs_world_get_checksum(const pxs_world *world, pxs_checksum *checksum);

// Saves it with any number of its controllers, as bytes that every later release opens.
pxs_status pxs_world_save(const pxs_world *world,
                          pxs_controller *const *controllers,
                          size_t controller_count,
                          uint8_t *bytes,
                          size_t capacity,
                          size_t *count);

// Opens a save as a new world and new controllers, in the order in which they were saved. Every id
// is as it was.
//
// With too little room for the controllers, it makes nothing, sets `count` and gives
// `PXS_SHORT_BUFFER`. That is so for a null array too.
pxs_status pxs_world_load(const uint8_t *bytes,
                          size_t byte_count,
                          pxs_world **world,
                          pxs_controller **controllers,
                          size_t capacity,
                          size_t *count);

// Adds a collider with its shape's origin at x, y. It may overlap others.
pxs_status pxs_world_add(pxs_world *world,
                         pxs_kind kind,
                         const pxs_shape *shape,
                         int32_t x,
                         int32_t y,
                         pxs_id *id);

// Takes a collider out. Its id is never given out again.
pxs_status pxs_world_remove(pxs_world *world, pxs_id id);

// Whether an id names a collider here.
pxs_status pxs_world_contains(const pxs_world *world, pxs_id id, bool *contains);

// All the colliders, in the order in which they were added.
pxs_status pxs_world_get_colliders(const pxs_world *world,
                                   pxs_id *ids,
                                   size_t capacity,
                                   size_t *count);

// A collider's kind, place, tag and the like.
pxs_status pxs_world_get_collider(const pxs_world *world, pxs_id id, pxs_collider_info *info);

// Where a collider's origin is.
pxs_status pxs_world_get_position(const pxs_world *world, pxs_id id, pxs_point *position);

// The position with its fraction, for smooth cameras and sprites.
pxs_status pxs_world_get_exact_position(const pxs_world *world,
                                        pxs_id id,
                                        pxs_exact_point *position);

// A copy of a collider's shape as it is now, with all that was carved or turned.
pxs_status pxs_world_get_shape(const pxs_world *world, pxs_id id, pxs_shape **shape);

// A copy of a collider's shape before any turn.
pxs_status pxs_world_get_original_shape(const pxs_world *world, pxs_id id, pxs_shape **shape);

// Puts a collider somewhere, without pushing or carrying anything. It forgets its motion.
pxs_status pxs_world_teleport(pxs_world *world, pxs_id id, int32_t x, int32_t y);

// Sets a number that means what the game wants. It is 0 at first.
pxs_status pxs_world_set_tag(pxs_world *world, pxs_id id, uint64_t tag);

// Sets the layers that a collider is on, which at first are all. Without masks, two colliders meet
// if they share a layer.
pxs_status pxs_world_set_layers(pxs_world *world, pxs_id id, pxs_layers layers);

// Sets the layers that a collider meets. Two meet if each one's mask has one of the other's layers.
pxs_status pxs_world_set_mask(pxs_world *world, pxs_id id, pxs_layers mask);

// Switches a collider on or off. One that is off meets nothing, and queries do not find it.
pxs_status pxs_world_set_enabled(pxs_world *world, pxs_id id, bool enabled);

// Sets which way is down for a collider. A body stands by it, and a one-way stops motion towards it.
pxs_status pxs_world_set_down(pxs_world *world,
                              pxs_id id,
                              pxs_side down);

// Makes a collider a belt, which takes what stands on it along by so many pixels a tick.
pxs_status pxs_world_set_surface_speed(pxs_world *world, pxs_id id, float speed);

// Changes a collider's shape, keeping its position. A body refuses one that does not fit.
pxs_status pxs_world_set_shape(pxs_world *world, pxs_id id, const pxs_shape *shape);

// As `pxs_world_set_shape`, lifting or lowering a standing body as far as a slope needs.
pxs_status pxs_world_fit_shape(pxs_world *world, pxs_id id, const pxs_shape *shape);

// Removes from a collider the pixels of a brush at x, y in the world. Gives how many went.
pxs_status pxs_world_carve(pxs_world *world,
                           pxs_id id,
                           const pxs_shape *brush,
                           int32_t x,
                           int32_t y,
                           uint64_t *changed);

// Adds to a collider the pixels of a brush, as far as they are in its frame. Gives how many were new.
pxs_status pxs_world_fill(pxs_world *world,
                          pxs_id id,
                          const pxs_shape *brush,
                          int32_t x,
                          int32_t y,
                          uint64_t *changed);

// Makes a collider go wherever another goes: a body that holds on, or a part of a vehicle.
pxs_status pxs_world_attach(pxs_world *world, pxs_id id, pxs_id holder);

// As `pxs_world_attach`, keeping the offset that the two have now, through teleports too.
pxs_status pxs_world_fasten(pxs_world *world, pxs_id id, pxs_id holder);

// Makes a collider let go, if it is attached.
pxs_status pxs_world_detach(pxs_world *world, pxs_id id);

// Sticks a pin in a collider, at the middle of a pixel of the world, to follow its moves and turns.
pxs_status pxs_world_pin(const pxs_world *world,
                         pxs_id id,
                         int32_t x,
                         int32_t y,
                         pxs_exact_point *pin);

// Where in the world the pin that `pxs_world_pin` gave is now.
pxs_status pxs_world_pin_position(const pxs_world *world,
                                  pxs_id id,
                                  double pin_x,
                                  double pin_y,
                                  pxs_exact_point *position);

// Moves a body by one tick of a velocity, over slopes and by its rules. Gravity is part of the
// velocity, and is the game's to keep.
pxs_status pxs_world_move_body(pxs_world *world, pxs_id id, float vx, float vy, pxs_moved *moved);

// Moves a body along a straight line and stops at the first hit, as bullets do.
pxs_status pxs_world_move_straight(pxs_world *world,
                                   pxs_id id,
                                   float vx,
                                   float vy,
                                   pxs_moved *moved);

// What `pxs_world_move_body` would give, with its lists, but nothing moves.
pxs_status pxs_world_preview_move(pxs_world *world,
                                  pxs_id id,
                                  float vx,
                                  float vy,
                                  pxs_moved *moved);

// Moves a ball, which bounces off the true slope of what it meets, rolls and comes to rest.
// Bounciness and friction are from 0 to 1.
pxs_status pxs_world_move_bouncing(pxs_world *world,
                                   pxs_id id,
                                   float vx,
                                   float vy,
                                   float bounciness,
                                   float friction,
                                   pxs_bounced *bounced);

// Moves a body so many pixels along the ground, up walls and round loops. Its down turns with it.
pxs_status pxs_world_move_along(pxs_world *world, pxs_id id, float speed, pxs_moved_along *moved);

// As `pxs_world_move_along`, keeping its down. Ground that is too steep to walk stops it.
pxs_status pxs_world_move_along_floor(pxs_world *world,
                                      pxs_id id,
                                      float speed,
                                      pxs_moved_along *moved);

// Moves a solid, a one-way or a sensor by one tick of a velocity. It carries, pushes and crushes.
pxs_status pxs_world_move_platform(pxs_world *world,
                                   pxs_id id,
                                   float vx,
                                   float vy,
                                   pxs_platform_moved *moved);

// As `pxs_world_move_platform`, ending exactly at x, y. Following a path this way cannot drift.
pxs_status pxs_world_move_platform_to(pxs_world *world,
                                      pxs_id id,
                                      double x,
                                      double y,
                                      pxs_platform_moved *moved);

// Turns a platform about its origin, to so many degrees clockwise from its original shape.
pxs_status pxs_world_turn_platform_to(pxs_world *world,
                                      pxs_id id,
                                      float degrees,
                                      pxs_platform_moved *moved);

// Changes a platform's shape. Its riders rise and sink with it, and a solid pushes and crushes.
pxs_status pxs_world_reshape_platform(pxs_world *world,
                                      pxs_id id,
                                      const pxs_shape *shape,
                                      pxs_platform_moved *moved);

// Lets a body fall through the one-ways under it. Gives false unless one-ways alone hold it.
pxs_status pxs_world_drop_through(pxs_world *world, pxs_id id, bool *dropped);

// Moves a body that is inside a solid to the nearest free place within a radius, if there is one.
pxs_status pxs_world_unstick(pxs_world *world,
                             pxs_id id,
                             uint8_t radius,
                             pxs_point *position,
                             bool *found);

// The sensors that the body of this world's last move touched, in the order in which it reached them.
pxs_status pxs_world_get_sensors(const pxs_world *world,
                                 pxs_id *ids,
                                 size_t capacity,
                                 size_t *count);

// The bodies that this world's last move crushed.
pxs_status pxs_world_get_crushed(const pxs_world *world,
                                 pxs_id *ids,
                                 size_t capacity,
                                 size_t *count);

// What the bodies that this world's last move pushed, carried or passed over met.
pxs_status pxs_world_get_encounters(const pxs_world *world,
                                    pxs_encounter *encounters,
                                    size_t capacity,
                                    size_t *count);

// What a body is riding now, if anything.
pxs_status pxs_world_get_floor(const pxs_world *world, pxs_id id, pxs_id *floor);

// The floor that a body would have at rest at x, y, if any. Use it to look ahead for a ledge.
pxs_status pxs_world_floor_at(const pxs_world *world,
                              pxs_id id,
                              int32_t x,
                              int32_t y,
                              pxs_id *floor);

// The slope that a body is on, if it has a floor.
pxs_status pxs_world_get_floor_slope(const pxs_world *world,
                                     pxs_id id,
                                     pxs_slope *slope,
                                     bool *found);

// How fast a body's floor is going, for momentum off a lift or a belt.
pxs_status pxs_world_get_floor_velocity(const pxs_world *world, pxs_id id, pxs_vector *velocity);

// What a body touches on one side, if anything.
pxs_status pxs_world_get_contact(const pxs_world *world,
                                 pxs_id id,
                                 pxs_side side,
                                 pxs_contact *contact,
                                 bool *found);

// A solid that a collider would overlap at x, y, if any.
pxs_status pxs_world_place_meeting(const pxs_world *world,
                                   pxs_id id,
                                   int32_t x,
                                   int32_t y,
                                   pxs_id *solid);

// The colliders that this one overlaps and meets, in the order in which they were added.
pxs_status pxs_world_overlaps(const pxs_world *world,
                              pxs_id id,
                              const pxs_filter *filter,
                              pxs_id *ids,
                              size_t capacity,
                              size_t *count);

// The colliders that have the pixel at x, y.
pxs_status pxs_world_overlaps_point(const pxs_world *world,
                                    int32_t x,
                                    int32_t y,
                                    const pxs_filter *filter,
                                    pxs_id *ids,
                                    size_t capacity,
                                    size_t *count);

// The colliders that have a pixel in a rectangle.
pxs_status pxs_world_overlaps_rect(const pxs_world *world,
                                   int32_t x,
                                   int32_t y,
                                   uint32_t width,
                                   uint32_t height,
                                   const pxs_filter *filter,
                                   pxs_id *ids,
                                   size_t capacity,
                                   size_t *count);

// The colliders that a shape overlaps with its origin at x, y.
pxs_status pxs_world_overlaps_shape(const pxs_world *world,
                                    const pxs_shape *shape,
                                    int32_t x,
                                    int32_t y,
                                    const pxs_filter *filter,
                                    pxs_id *ids,
                                    size_t capacity,
                                    size_t *count);

// The first collider on a line, if any. It cannot slip through a thin slope.
pxs_status pxs_world_cast_ray(const pxs_world *world,
                              int32_t x1,
                              int32_t y1,
                              int32_t x2,
                              int32_t y2,
                              const pxs_filter *filter,
                              pxs_hit *hit,
                              bool *found);

// The first hit on every collider on a line, the nearest first.
pxs_status pxs_world_cast_ray_all(const pxs_world *world,
                                  int32_t x1,
                                  int32_t y1,
                                  int32_t x2,
                                  int32_t y2,
                                  const pxs_filter *filter,
                                  pxs_hit *hits,
                                  size_t capacity,
                                  size_t *count);

// The first collider that a shape meets as its origin goes along a line, if any.
pxs_status pxs_world_cast_shape(const pxs_world *world,
                                const pxs_shape *shape,
                                int32_t x1,
                                int32_t y1,
                                int32_t x2,
                                int32_t y2,
                                const pxs_filter *filter,
                                pxs_hit *hit,
                                bool *found);

// The surface that `pxs_world_cast_ray` meets, with its normal. There is none from inside it.
pxs_status pxs_world_ray_contact(const pxs_world *world,
                                 int32_t x1,
                                 int32_t y1,
                                 int32_t x2,
                                 int32_t y2,
                                 const pxs_filter *filter,
                                 pxs_contact *contact,
                                 bool *found);

// The surface that `pxs_world_cast_shape` meets, with its normal. There is none from inside it.
pxs_status pxs_world_shape_contact(const pxs_world *world,
                                   const pxs_shape *shape,
                                   int32_t x1,
                                   int32_t y1,
                                   int32_t x2,
                                   int32_t y2,
                                   const pxs_filter *filter,
                                   pxs_contact *contact,
                                   bool *found);

// Controls a body with the default feel. Crouching, ladders and water are off until they are set.
pxs_status pxs_controller_new(pxs_id body, pxs_controller **controller);

// A copy that continues identically.
pxs_status pxs_controller_clone(const pxs_controller *controller, pxs_controller **clone);

// Makes it a copy of another, as a rollback does. A hero's controller refuses: copy the stage.
pxs_status pxs_controller_copy_from(pxs_controller *controller, const pxs_controller *source);

// Frees a controller. A hero's refuses, and goes with the stage.
pxs_status pxs_controller_free(pxs_controller *controller);

// Runs one tick: reads the input and moves the body. Call it after moving the platforms. A hero's
// controller refuses, since its stage does this.
pxs_status pxs_controller_update(pxs_controller *controller,
                                 pxs_world *world,
                                 pxs_input input,
                                 pxs_moved *moved);

// Runs one tick in which the game moves the body, as in a cutscene. The next update goes on from it.
pxs_status pxs_controller_drive(pxs_controller *controller,
                                pxs_world *world,
                                float vx,
                                float vy,
                                pxs_moved *moved);

// Its stance and velocity, and what happened in its last update.
pxs_status pxs_controller_get_state(const pxs_controller *controller, pxs_controller_state *state);

// A hash of its settings and state. Compare it along with the world's.
pxs_status pxs_controller_get_checksum(const pxs_controller *controller, pxs_checksum *checksum);

// Lets it crouch in a shape, with its feet where they were. With no shape, it cannot.
pxs_status pxs_controller_set_crouch(pxs_controller *controller, const pxs_shape *crouch);

// Lets it climb the sensors that have a tag. With 0, it cannot climb.
pxs_status pxs_controller_set_ladders(pxs_controller *controller, uint64_t tag);

// Lets it swim in the sensors that have a tag. With 0, it cannot swim.
pxs_status pxs_controller_set_water(pxs_controller *controller, uint64_t tag);

// Throws it, as a spring or a hit does. That ends any jump or dash.
pxs_status pxs_controller_set_velocity(pxs_controller *controller, float vx, float vy);

// Adds to its velocity, as an updraft or a recoil does, and changes nothing else.
pxs_status pxs_controller_add_velocity(pxs_controller *controller, float vx, float vy);

// Makes it jump in the next update, wherever it is, as after a stomp on an enemy.
pxs_status pxs_controller_jump(pxs_controller *controller);

// Gives back its air jumps and its dash, as a floor does.
pxs_status pxs_controller_refill(pxs_controller *controller);

// Makes it act as if no button were held for so many updates, as during a knock-back.
pxs_status pxs_controller_ignore_buttons(pxs_controller *controller, uint16_t ticks);

// Sets which way a dash goes with no direction held.
pxs_status pxs_controller_set_facing(pxs_controller *controller, pxs_side side);

// Ties a rope from the body to the pixel x, y of a collider. It follows that collider, and wraps
// round solids. Left and right pump the swing, and up and down reel in and out.
pxs_status pxs_controller_hook(pxs_controller *controller,
                               const pxs_world *world,
                               pxs_id anchor,
                               int32_t x,
                               int32_t y);

// Lets go of any rope, and keeps its speed until it lands.
pxs_status pxs_controller_unhook(pxs_controller *controller);

// The pixels to draw its rope through, from the hook on. From the last, it goes to the body's middle.
pxs_status pxs_controller_get_rope(const pxs_controller *controller,
                                   const pxs_world *world,
                                   pxs_point *points,
                                   size_t capacity,
                                   size_t *count);

// Gives a body the default rules of a style, in place of all that was set.
pxs_status pxs_world_set_style(pxs_world *world, pxs_id id, pxs_style style);

// Sets one of a body's rules by its name, such as slope_max or step_max.
//
// A switch takes 0 or 1.
pxs_status pxs_world_set_rule(pxs_world *world, pxs_id id, const char *name, double value);

// One of a body's rules by its name. The one named style is platformer, classic or top_down.
pxs_status pxs_world_get_rule(const pxs_world *world,
                              pxs_id id,
                              const char *name,
                              pxs_value *value);

// Sets one value of its feel by its name, such as jump_height, run_speed or air_jumps.
//
// A switch takes 0 or 1.
pxs_status pxs_controller_set_feel(pxs_controller *controller, const char *name, double value);

// Gives one value of its feel the library's default again.
pxs_status pxs_controller_reset_feel(pxs_controller *controller, const char *name);

// One value of its feel by its name.
pxs_status pxs_controller_get_feel(const pxs_controller *controller,
                                   const char *name,
                                   pxs_value *value);

// Changes a setting in play, for every hero. The value is written as in a settings file.
pxs_status pxs_stage_set(pxs_stage *stage, const char *name, const char *value);

// The value of a setting that is in force, whether it was set or follows the level.
pxs_status pxs_stage_get(const pxs_stage *stage, const char *name, pxs_value *value);

// Opens a Tiled map or world, an LDtk or GameMaker project, a PNG or a text map from the disk.
// The settings, if any, are the text of a settings file.
pxs_status pxs_stage_open(const char *path,
                          const char *settings,
                          pxs_open how,
                          pxs_stage **stage);

// As `pxs_stage_open`, from a text map: # is a block, @ the spawn, - a plank, H a ladder, and the
// slashes are slopes.
pxs_status pxs_stage_from_text(const char *map,
                               const char *settings,
                               pxs_open how,
                               pxs_stage **stage);

// As `pxs_stage_open`, from files in memory.
//
// It gives `PXS_NEEDS_FILE` if it lacks some. Add those that `pxs_files_get_wanted` names, and call
// it again.
pxs_status pxs_stage_read(pxs_files *files,
                          const char *path,
                          const char *settings,
                          pxs_open how,
                          pxs_stage **stage);

// An empty set of files. A stage that was read from it does not need it any more.
pxs_status pxs_files_new(pxs_files **files);

// Frees a set of files.
pxs_status pxs_files_free(pxs_files *files);

// Stores a copy of a file's bytes.
pxs_status pxs_files_add(pxs_files *files, const char *path, const uint8_t *bytes, size_t count);

// Says that a file cannot be had, and why. A level can do without some, such as art.
pxs_status pxs_files_add_missing(pxs_files *files, const char *path, const char *reason);

// The path of a file that the last read lacked and that has not been added since, or else empty.
// A level can name any path, so keep to one folder if the level is not yours.
pxs_status pxs_files_get_wanted(const pxs_files *files, char *path, size_t capacity, size_t *count);

// A copy that continues identically, with the same ids. It shares all pixels, so it is cheap.
pxs_status pxs_stage_clone(const pxs_stage *stage, pxs_stage **clone);

// Makes it a copy of another, as a rollback does. Its world and its controllers stay valid.
pxs_status pxs_stage_copy_from(pxs_stage *stage, const pxs_stage *source);

// Frees a stage, with its world, its heroes' controllers and the strings that it gave out.
pxs_status pxs_stage_free(pxs_stage *stage);

// Its world, to query, draw and dig, and to move the game's own bodies in between ticks. It belongs
// to the stage.
pxs_status pxs_stage_get_world(pxs_stage *stage, pxs_world **world);

// What loaded but is probably a mistake, a line for each.
pxs_status pxs_stage_get_warnings(const pxs_stage *stage,
                                  char *text,
                                  size_t capacity,
                                  size_t *count);

// Runs one tick, of which there are 60 in a second, with an input for each hero from the first on.
// A hero with none presses nothing. Gives how many events there were.
pxs_status pxs_stage_tick(pxs_stage *stage,
                          const pxs_input *inputs,
                          size_t count,
                          uint32_t *event_count);

// The events of the last tick, in a fixed order. They stay until the next tick.
pxs_status pxs_stage_get_events(const pxs_stage *stage,
                                pxs_event *events,
                                size_t capacity,
                                size_t *count);

// How many ticks have run, which is what lifts go by.
pxs_status pxs_stage_get_ticks(const pxs_stage *stage, uint64_t *ticks);

// The extent of all the rooms.
pxs_status pxs_stage_get_bounds(const pxs_stage *stage, pxs_rect *bounds);

// A hash of the world, the heroes, the clock and all that has been taken or opened.
pxs_status pxs_stage_get_checksum(const pxs_stage *stage, pxs_checksum *checksum);

// Adds a collider that is treated as the level's own of a role are: a coin, a hazard, a crate.
pxs_status pxs_stage_add(pxs_stage *stage,
                         pxs_kind kind,
                         const pxs_shape *shape,
                         int32_t x,
                         int32_t y,
                         pxs_role role,
                         pxs_id *id);

// Adds a platform that goes through points at so many pixels a tick, and then back or round in a
// loop. With a role, it can be a moving hazard, ladder or sheet of ice.
pxs_status pxs_stage_add_lift(pxs_stage *stage,
                              pxs_kind kind,
                              const pxs_shape *shape,
                              const pxs_point *points,
                              size_t count,
                              float speed,
                              bool is_loop,
                              pxs_role role,
                              pxs_id *id);

// The colliders in the world that have a role.
pxs_status pxs_stage_with_role(const pxs_stage *stage,
                               pxs_role role,
                               pxs_id *ids,
                               size_t capacity,
                               size_t *count);

// The lifts that are in the world, in the order in which they move.
pxs_status pxs_stage_get_lifts(const pxs_stage *stage, pxs_id *ids, size_t capacity, size_t *count);

// All that playing has changed, as bytes that every later release opens. The level is only named.
pxs_status pxs_stage_save(const pxs_stage *stage, uint8_t *bytes, size_t capacity, size_t *count);

// Continues from a save of the same level. Every id is as it was.
pxs_status pxs_stage_load(pxs_stage *stage, const uint8_t *bytes, size_t count);

// The name of the level that a save is of, so that a game knows which to open.
pxs_status pxs_stage_level_of_save(const uint8_t *bytes,
                                   size_t byte_count,
                                   char *name,
                                   size_t capacity,
                                   size_t *count);

// Adds a hero with its feet at x, y, or at the nearest place where it fits. Gives its number, which
// is the lowest that is free.
pxs_status pxs_stage_add_hero(pxs_stage *stage, int32_t x, int32_t y, pxs_index *hero);

// Takes a hero and its body off the stage. The others keep their numbers.
pxs_status pxs_stage_remove_hero(pxs_stage *stage, pxs_index hero);

// The number of every hero.
pxs_status pxs_stage_get_heroes(const pxs_stage *stage,
                                pxs_index *heroes,
                                size_t capacity,
                                size_t *count);

// A hero's place, body and score.
pxs_status pxs_stage_get_hero(const pxs_stage *stage, pxs_index hero, pxs_hero *info);

// A hero's last move. The world does not keep its lists: see `pxs_stage_get_hero_sensors`.
pxs_status pxs_stage_get_hero_move(const pxs_stage *stage, pxs_index hero, pxs_moved *moved);

// The sensors that a hero touches, in the order in which it entered them.
pxs_status pxs_stage_get_hero_sensors(const pxs_stage *stage,
                                      pxs_index hero,
                                      pxs_id *ids,
                                      size_t capacity,
                                      size_t *count);

// The controller of whichever hero has this number: to animate it, throw it, hook it or change its
// feel. It belongs to the stage.
pxs_status pxs_stage_get_controller(pxs_stage *stage, pxs_index hero, pxs_controller **controller);

// Has a hero die in the next tick, as when an enemy catches it.
pxs_status pxs_stage_kill(pxs_stage *stage, pxs_index hero);

// Puts a hero's feet at x, y, alive and at rest, whether or not it fits there.
pxs_status pxs_stage_teleport(pxs_stage *stage, pxs_index hero, int32_t x, int32_t y);

// As `pxs_stage_teleport`, into any room, as a door does. x and y are in that room's own pixels.
pxs_status pxs_stage_enter_room(pxs_stage *stage,
                                pxs_index hero,
                                pxs_index room,
                                int32_t x,
                                int32_t y);

// Makes a hero come back with its feet at x, y, which is in the room that it is in.
pxs_status pxs_stage_set_checkpoint(pxs_stage *stage, pxs_index hero, int32_t x, int32_t y);

// Every room, in the order of their numbers. A stage of one level has one.
pxs_status pxs_stage_get_rooms(const pxs_stage *stage,
                               pxs_room *rooms,
                               size_t capacity,
                               size_t *count);

// The number of the room that has exactly this name. It is an error if none has.
pxs_status pxs_stage_room_named(const pxs_stage *stage, const char *name, pxs_index *room);

// The number of the room that has the pixel at x, y, if any.
pxs_status pxs_stage_room_at(const pxs_stage *stage, int32_t x, int32_t y, pxs_index *room);

// Every object of a room, whether or not it collides. Spawn your enemies and art from these.
pxs_status pxs_stage_get_objects(const pxs_stage *stage,
                                 pxs_index room,
                                 pxs_object *objects,
                                 size_t capacity,
                                 size_t *count);

// One object of a room, such as the one that an event names.
pxs_status pxs_stage_get_object(const pxs_stage *stage,
                                pxs_index room,
                                pxs_index object,
                                pxs_object *info);

// The objects of the keys that have been taken, in that order.
pxs_status pxs_stage_get_keys(const pxs_stage *stage,
                              pxs_object *objects,
                              size_t capacity,
                              size_t *count);

// The points of an object's polyline, polygon or path, in its room's own pixels.
pxs_status pxs_stage_get_path(const pxs_stage *stage,
                              pxs_index room,
                              pxs_index object,
                              pxs_point *points,
                              size_t capacity,
                              size_t *count);

// An object's properties or, with no object, its room's. What is nested has a name with full stops,
// such as stats.health, target.x, or loot.1 for the first of a list.
pxs_status pxs_stage_get_properties(const pxs_stage *stage,
                                    pxs_index room,
                                    pxs_index object,
                                    pxs_value *values,
                                    size_t capacity,
                                    size_t *count);

// The one of `pxs_stage_get_properties` that has a name, if any.
pxs_status pxs_stage_get_property(const pxs_stage *stage,
                                  pxs_index room,
                                  pxs_index object,
                                  const char *name,
                                  pxs_value *value,
                                  bool *found);

// A collider's role and material, and the object that it was made from.
pxs_status pxs_stage_get_thing(const pxs_stage *stage, pxs_id id, pxs_thing *thing);

// Starts from where a controller's body is, with its shape, rules and feel.
pxs_status pxs_search_new(const pxs_world *world,
                          const pxs_controller *controller,
                          pxs_search **search);

// Starts from where a stage's hero is, and knows its lifts, hazards, ice, checkpoints, keys and
// locks. Only the goals are left to add.
pxs_status pxs_search_on_stage(const pxs_stage *stage, pxs_index hero, pxs_search **search);

// Frees a search.
pxs_status pxs_search_free(pxs_search *search);

// Adds a goal, such as a coin: a pixel for the body to cover. Goals and exits are numbered together.
pxs_status pxs_search_add_goal(pxs_search *search,
                               int32_t x,
                               int32_t y);

// Adds a goal that ends the level. A place from which it can be reached is no trap.
pxs_status pxs_search_add_exit(pxs_search *search, int32_t x, int32_t y);

// Adds a sensor that kills.
pxs_status pxs_search_add_hazard(pxs_search *search, pxs_id sensor);

// Adds a sensor at which the body comes back after a death.
pxs_status pxs_search_add_checkpoint(pxs_search *search, pxs_id sensor);

// Adds a solid that goes once the body has touched all of its keys, which are sensors.
pxs_status pxs_search_add_lock(pxs_search *search, pxs_id solid, const pxs_id *keys, size_t count);

// Adds a platform that goes through points at so many pixels a tick, and then back or round in a
// loop. It is at the first on tick 0.
pxs_status pxs_search_add_platform(pxs_search *search,
                                   pxs_id id,
                                   const pxs_point *points,
                                   size_t count,
                                   float speed,
                                   bool is_loop);

// Adds to the extent of the level, below which the body dies. With none, it holds every collider.
pxs_status pxs_search_add_bounds(pxs_search *search,
                                 int32_t x,
                                 int32_t y,
                                 uint32_t width,
                                 uint32_t height);

// Sets the tick that the platforms are at.
pxs_status pxs_search_set_tick(pxs_search *search, uint64_t tick);

// Sets how many ticks it may play and how much memory it may take: at first 60 million and 200 MB.
pxs_status pxs_search_set_budget(pxs_search *search, uint64_t ticks, uint32_t megabytes);

// Sets whether it tries changing the buttons in mid-air. Without that it is several times quicker.
pxs_status pxs_search_set_air_control(pxs_search *search, bool enabled);

// Explores for a few milliseconds, for a game that has frames to draw. Gives its progress from 0 to
// 1, which is 1 only when it is done. `pxs_search_run` goes on from there, and any change starts over.
pxs_status pxs_search_step(pxs_search *search,
                           float *progress);

// Explores all that the body can get to, which can take seconds.
pxs_status pxs_search_run(pxs_search *search, pxs_reach **reach);

// Frees a search's result.
pxs_status pxs_reach_free(pxs_reach *reach);

// Whether the search ended within its budget. If not, what it did not reach means little.
pxs_status pxs_reach_is_complete(const pxs_reach *reach, bool *is_complete);

// How many of its budget's ticks the search used.
pxs_status pxs_reach_get_ticks_played(const pxs_reach *reach, uint64_t *ticks);

// The goals and the exits, in the order in which they were added.
pxs_status pxs_reach_get_goals(const pxs_reach *reach,
                               pxs_goal *goals,
                               size_t capacity,
                               size_t *count);

// One input for each tick, from the start until the body covers a goal. It is an error if that goal
// was not reached.
pxs_status pxs_reach_get_route(const pxs_reach *reach,
                               pxs_index goal,
                               pxs_input *inputs,
                               size_t capacity,
                               size_t *count);

// The keys: those on the route to the exit in the order of taking, and then the others.
pxs_status pxs_reach_get_keys(const pxs_reach *reach,
                              pxs_key *keys,
                              size_t capacity,
                              size_t *count);

// For one of `pxs_reach_get_keys` that was not reached, the locks that are in the way.
pxs_status pxs_reach_get_locks_before(const pxs_reach *reach,
                                      pxs_index key,
                                      pxs_id *locks,
                                      size_t capacity,
                                      size_t *count);

// All the still ground, reached or not.
pxs_status pxs_reach_get_ground(const pxs_reach *reach,
                                pxs_ground *ground,
                                size_t capacity,
                                size_t *count);

// The traps, nearest the start first.
pxs_status pxs_reach_get_traps(const pxs_reach *reach,
                               pxs_trap *traps,
                               size_t capacity,
                               size_t *count);

// The position nearest to x, y at which the body stood or climbed, if it ever did.
pxs_status pxs_reach_nearest(const pxs_reach *reach,
                             int32_t x,
                             int32_t y,
                             pxs_point *position,
                             bool *found);

// Explores from all the ground of the level, and builds the graph for bodies of this search's kind.
pxs_status pxs_search_build_graph(const pxs_search *search, pxs_graph **graph);

// Frees a graph.
pxs_status pxs_graph_free(pxs_graph *graph);

// Whether the search that built it ended within its budget.
pxs_status pxs_graph_is_complete(const pxs_graph *graph, bool *is_complete);

// The body's positions on the way between two places. There are none if no way was found.
pxs_status pxs_graph_path(const pxs_graph *graph,
                          int32_t x1,
                          int32_t y1,
                          int32_t x2,
                          int32_t y2,
                          pxs_point *positions,
                          size_t capacity,
                          size_t *count);

// About how many ticks the way between two places takes, if one was found.
pxs_status pxs_graph_ticks_between(const pxs_graph *graph,
                                   int32_t x1,
                                   int32_t y1,
                                   int32_t x2,
                                   int32_t y2,
                                   uint32_t *ticks,
                                   bool *found);

// A follower that has no plan yet.
pxs_status pxs_follower_new(pxs_follower **follower);

// A copy that continues identically, to roll back with the world.
pxs_status pxs_follower_clone(const pxs_follower *follower, pxs_follower **clone);

// Frees a follower.
pxs_status pxs_follower_free(pxs_follower *follower);

// Sets how many ticks it may rehearse in one of the game's: at first 800.
pxs_status pxs_follower_set_budget(pxs_follower *follower, uint32_t ticks);

// The input that takes a controller's body towards the position x, y. Ask before the platforms
// move, with the tick that they are at.
pxs_status pxs_follower_steer(pxs_follower *follower,
                              const pxs_graph *graph,
                              const pxs_world *world,
                              const pxs_controller *controller,
                              int32_t x,
                              int32_t y,
                              uint64_t tick,
                              pxs_input *input);

// Whether the body is at rest, as near to its target as it can get.
pxs_status pxs_follower_has_arrived(const pxs_follower *follower, bool *has_arrived);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PIXELSTEP_H */
