// Shapes, moves and queries.
#include "tests.h"

static pxs_shape_info info_of(const pxs_shape *shape) {
    pxs_shape_info info = PXS_SIZED(pxs_shape_info);
    OK(pxs_shape_get_info(shape, &info));
    return info;
}

static pxs_collider_info collider(const pxs_world *world, pxs_id id) {
    pxs_collider_info info = PXS_SIZED(pxs_collider_info);
    OK(pxs_world_get_collider(world, id, &info));
    return info;
}

// Rises 1:1 to the right.
static pxs_shape *ramp(int32_t side) {
    pxs_point corners[] = {{0, side}, {side, 0}, {side, side}};
    pxs_shape *shape;
    OK(pxs_shape_polygon(corners, COUNT(corners), &shape));
    return shape;
}

static void shapes(void) {
    const uint8_t alpha[] = {255, 127, 128, 0}, rgba[] = {9, 9, 9, 0, 0, 0, 0, 200};
    pxs_shape *corner, *pair, *turned, *sheet, *copy;
    pxs_rect spans[4];
    pxs_edge edges[4];
    size_t count;
    uint64_t changed;
    bool has;

    OK(pxs_shape_from_alpha(4, 1, alpha, sizeof alpha, &corner));
    OK(pxs_shape_get_spans(corner, spans, COUNT(spans), &count));
    CHECK(count == 2 && spans[1].x == 2 && spans[1].width == 1);
    OK(pxs_shape_get_spans_in(corner, 1, 0, 3, 1, spans, COUNT(spans), &count));
    CHECK(count == 1 && spans[0].x == 2);
    OK(pxs_shape_flip_x(corner));
    CHECK(info_of(corner).bounds.x == 1);

    OK(pxs_shape_from_rgba(2, 1, rgba, sizeof rgba, &pair));
    OK(pxs_shape_rotated(pair, 90, &turned));
    CHECK(info_of(turned).frame.height == 2 && info_of(turned).bounds.y == 1);
    OK(pxs_shape_get_outline(pair, edges, COUNT(edges), &count));
    CHECK(count == 4 && edges[0].from.x == 1 && edges[0].to.x == 2 && edges[3].to.x == 1);

    OK(pxs_shape_empty(8, 8, &sheet));
    OK(pxs_shape_fill(sheet, corner, 0, 0, &changed));
    OK(pxs_shape_flip_y(sheet));
    OK(pxs_shape_set_origin(sheet, 1, 7));
    OK(pxs_shape_contains(sheet, 0, 0, &has));
    CHECK(changed == 2 && has);
    OK(pxs_shape_clone(sheet, &copy));
    OK(pxs_shape_carve(sheet, sheet, 0, 0, &changed));
    CHECK(changed == 2 && info_of(sheet).pixel_count == 0 && info_of(copy).pixel_count == 2);

    pxs_shape *all[] = {corner, pair, turned, sheet, copy};
    for (size_t i = 0; i < COUNT(all); i++)
        OK(pxs_shape_free(all[i]));
}

// An oval walks up a ramp, either way up, in a clone that leaves the original alone.
static void oval_on_a_ramp(pxs_kind kind, bool is_upside_down) {
    pxs_world *world = new_world(), *clone;
    pxs_shape *slope = ramp(64), *oval;
    pxs_side down = is_upside_down ? PXS_SIDE_TOP : PXS_SIDE_BOTTOM;
    int32_t sign = is_upside_down ? -1 : 1;
    OK(pxs_shape_ellipse(8, 12, &oval));
    OK(pxs_shape_set_origin(oval, 4, 6));
    if (is_upside_down)
        OK(pxs_shape_flip_y(slope));
    pxs_id ground = add(world, kind, slope, 0, is_upside_down ? 0 : -64);
    pxs_id body = add(world, PXS_KIND_BODY, oval, 12, -40 * sign);
    OK(pxs_world_set_down(world, ground, down));
    OK(pxs_world_set_down(world, body, down));

    pxs_checksum before = checksum(world);
    pxs_moved moved = PXS_SIZED(pxs_moved), preview = moved;
    OK(pxs_world_clone(world, &clone));
    OK(pxs_world_preview_move(clone, body, 0, (float)(40 * sign), &preview));
    OK(pxs_world_move_body(clone, body, 0, (float)(40 * sign), &moved));
    CHECK(moved.blocked_y == ground && moved.side_y == down && preview.y == moved.y);
    int32_t start = moved.y;
    for (int tick = 0; tick < 20; tick++)
        OK(pxs_world_move_body(clone, body, 1.5f, (float)sign, &moved));
    CHECK(moved.x == 42 && moved.y == start - 30 * sign && moved.floor == ground);

    pxs_slope steepness;
    bool found, dropped;
    OK(pxs_world_get_floor_slope(clone, body, &steepness, &found));
    CHECK(found && steepness.rise == 1 && steepness.run == 1);
    OK(pxs_world_drop_through(clone, body, &dropped));
    CHECK(dropped == (kind == PXS_KIND_ONE_WAY) && checksum(world) == before);
    OK(pxs_world_copy_from(clone, world));
    CHECK(checksum(clone) == before);
    OK(pxs_world_free(clone));
    OK(pxs_world_free(world));
}

static void platforms(void) {
    pxs_world *world = new_world();
    pxs_id lift = add(world, PXS_KIND_SOLID, rect(32, 4), 0, 40);
    pxs_id rider = add(world, PXS_KIND_BODY, rect(4, 8), 20, 32);
    pxs_id coin = add(world, PXS_KIND_SENSOR, rect(4, 4), 20, 20);
    pxs_id roof = add(world, PXS_KIND_SOLID, rect(32, 4), 0, 0), ids[2], floor;
    pxs_platform_moved moved = PXS_SIZED(pxs_platform_moved);
    pxs_encounter met[2] = {PXS_SIZED(pxs_encounter)};
    pxs_exact_point exact;
    pxs_vector velocity;
    size_t count;

    OK(pxs_world_move_body(world, rider, 0, 1, NULL));
    OK(pxs_world_move_platform_to(world, lift, 0.25, 26, &moved));
    OK(pxs_world_get_encounters(world, met, COUNT(met), &count));
    CHECK(moved.y == 26 && moved.encounter_count == 1 && count == 1);
    CHECK(met[0].body == rider && met[0].other == coin && met[0].side == PXS_SIDE_NONE);
    OK(pxs_world_get_exact_position(world, rider, &exact));
    OK(pxs_world_get_floor_velocity(world, rider, &velocity));
    OK(pxs_world_get_floor(world, rider, &floor));
    CHECK(exact.x == 20.25 && exact.y == 18 && velocity.y == -14 && floor == lift);

    OK(pxs_world_move_platform(world, lift, 0, -18, &moved));
    OK(pxs_world_get_crushed(world, ids, COUNT(ids), &count));
    CHECK(moved.crushed_count == 1 && count == 1 && ids[0] == rider);
    pxs_point free_place;
    bool found;
    OK(pxs_world_unstick(world, rider, 16, &free_place, &found));
    CHECK(found && free_place.y == 12);

    OK(pxs_world_remove(world, roof));
    OK(pxs_world_teleport(world, rider, 20, 0));
    OK(pxs_world_move_body(world, rider, 0, 1, NULL));
    OK(pxs_world_get_crushed(world, ids, COUNT(ids), &count));
    CHECK(count == 0);
    pxs_exact_point pin;
    OK(pxs_world_pin(world, lift, 30, 8, &pin));
    for (int degrees = 1; degrees <= 20; degrees++)
        OK(pxs_world_turn_platform_to(world, lift, (float)-degrees, NULL));
    CHECK(collider(world, lift).angle != 0 && position(world, rider).y < -4);
    OK(pxs_world_pin_position(world, lift, pin.x, pin.y, &exact));
    CHECK(exact.x > 28 && exact.x < 30 && exact.y > -3 && exact.y < -1);
    pxs_shape *turned, *original;
    OK(pxs_world_get_shape(world, lift, &turned));
    OK(pxs_world_get_original_shape(world, lift, &original));
    CHECK(info_of(turned).bounds.height > 10 && info_of(original).bounds.height == 4);
    OK(pxs_world_reshape_platform(world, lift, original, &moved));
    CHECK(collider(world, lift).frame.height == 4 && moved.crushed_count == 0);

    OK(pxs_world_attach(world, coin, lift));
    OK(pxs_world_fasten(world, rider, lift));
    int32_t x = position(world, rider).x;
    OK(pxs_world_teleport(world, lift, 100, 8));
    CHECK(position(world, coin).x == 120 && position(world, rider).x == x + 100);
    OK(pxs_world_detach(world, coin));
    CHECK(collider(world, coin).attached_to == 0 && collider(world, rider).attached_to == lift);
    OK(pxs_shape_free(turned));
    OK(pxs_shape_free(original));
    OK(pxs_world_free(world));
}

static void balls_bullets_and_runners(void) {
    pxs_world *world = new_world();
    pxs_id ground = add(world, PXS_KIND_SOLID, rect(400, 8), -200, 64);
    pxs_id slope = add(world, PXS_KIND_SOLID, ramp(64), 0, 0);
    pxs_id ball = add(world, PXS_KIND_BODY, rect(2, 2), 30, 0);
    pxs_bounced bounced = PXS_SIZED(pxs_bounced);
    OK(pxs_world_move_bouncing(world, ball, 0, 40, 1, 0, &bounced));
    CHECK(bounced.hit == slope && bounced.velocity.x < -39 && !bounced.at_rest);
    OK(pxs_world_teleport(world, ball, -100, 50));
    for (int tick = 0; tick < 200; tick++) {
        float vy = tick ? bounced.velocity.y + 0.25f : 0;
        OK(pxs_world_move_bouncing(world, ball, 0, vy, 0.5f, 0.1f, &bounced));
    }
    CHECK(bounced.at_rest && bounced.y == 62);

    pxs_moved moved = PXS_SIZED(pxs_moved);
    OK(pxs_world_move_straight(world, ball, 300, 0, &moved));
    CHECK(moved.blocked_x == slope && moved.side_x == PXS_SIDE_RIGHT && moved.y == 62);
    pxs_moved_along along = PXS_SIZED(pxs_moved_along);
    OK(pxs_world_move_along(world, ball, 20, &along));
    CHECK(along.floor == slope && along.tangent.y < -0.7f && along.y < 52);
    OK(pxs_world_move_along_floor(world, ball, 5, &along));
    CHECK(along.floor == slope && along.y < 48);

    OK(pxs_world_teleport(world, ball, -100, 62));
    OK(pxs_world_set_surface_speed(world, ground, 2));
    OK(pxs_world_move_body(world, ball, 0, 1, NULL));
    OK(pxs_world_move_body(world, ball, 0, 1, &moved));
    CHECK(moved.x > -100 && collider(world, ground).surface_speed == 2);
    OK(pxs_world_free(world));
}

static void rules_masks_and_digging(void) {
    pxs_world *world = new_world();
    pxs_id ground = add(world, PXS_KIND_SOLID, rect(100, 8), 0, 20);
    pxs_id step = add(world, PXS_KIND_SOLID, rect(20, 4), 20, 16);
    pxs_id body = add(world, PXS_KIND_BODY, rect(4, 8), 10, 12), floor;
    pxs_moved moved = PXS_SIZED(pxs_moved);
    pxs_value value = PXS_SIZED(pxs_value);

    OK(pxs_world_move_body(world, body, 12, 1, &moved));
    CHECK(moved.blocked_x == step);
    OK(pxs_world_set_rule(world, body, "step_max", 4));
    OK(pxs_world_set_rule(world, body, "stop_at_ledges", 1));
    OK(pxs_world_move_body(world, body, 12, 1, &moved));
    OK(pxs_world_get_rule(world, body, "stop_at_ledges", &value));
    CHECK(moved.floor == step && value.kind == PXS_TYPE_BOOL && value.number == 1);

    OK(pxs_world_set_layers(world, step, 2));
    OK(pxs_world_set_mask(world, body, 1));
    OK(pxs_world_set_tag(world, body, UINT64_MAX));
    OK(pxs_world_move_body(world, body, 0, 9, &moved));
    pxs_collider_info info = collider(world, body);
    CHECK(moved.floor == ground && info.mask == 1 && info.tag == UINT64_MAX && info.enabled);

    pxs_shape *brush = rect(10, 8), *tall = rect(4, 12), *wide = rect(6, 8);
    uint64_t changed;
    OK(pxs_world_carve(world, ground, brush, 60, 20, &changed));
    OK(pxs_world_floor_at(world, body, 63, 12, &floor));
    CHECK(changed == 80 && floor == 0);
    OK(pxs_world_fill(world, ground, brush, 65, 20, &changed));
    CHECK(changed == 40);
    REFUSED(pxs_world_set_shape(world, body, tall), PXS_BLOCKED, "does not fit");
    OK(pxs_world_fit_shape(world, body, wide));
    CHECK(collider(world, body).frame.width == 6);

    OK(pxs_world_set_style(world, body, PXS_STYLE_TOP_DOWN));
    OK(pxs_world_get_rule(world, body, "style", &value));
    OK(pxs_world_move_body(world, body, 0, 1, &moved));
    CHECK(!strcmp(value.text, "top_down") && moved.floor == 0 && moved.blocked_y == ground);
    OK(pxs_world_set_style(world, body, PXS_STYLE_CLASSIC));
    OK(pxs_world_get_rule(world, body, "style", &value));
    OK(pxs_world_set_enabled(world, ground, false));
    OK(pxs_world_move_body(world, body, 0, 5, &moved));
    CHECK(!strcmp(value.text, "classic") && moved.y == 17);
    OK(pxs_shape_free(brush));
    OK(pxs_shape_free(tall));
    OK(pxs_shape_free(wide));
    OK(pxs_world_free(world));
}

static void queries(void) {
    pxs_world *world = new_world();
    pxs_id slope = add(world, PXS_KIND_SOLID, ramp(64), 0, 0);
    pxs_id coin = add(world, PXS_KIND_SENSOR, rect(8, 8), 28, 0);
    pxs_id body = add(world, PXS_KIND_BODY, rect(4, 4), 30, 2), ids[4], solid;
    pxs_filter walls = PXS_FILTER(PXS_KINDS_BLOCKING), others = PXS_FILTER(PXS_KINDS_ALL);
    pxs_hit hits[4] = {PXS_SIZED(pxs_hit)};
    pxs_contact contact = PXS_SIZED(pxs_contact);
    pxs_shape *probe = rect(2, 2);
    size_t count;
    bool found;
    others.excluded[3] = body;

    OK(pxs_world_cast_ray_all(world, 31, -9, 31, 99, NULL, hits, COUNT(hits), &count));
    CHECK(count == 3 && hits[0].id == coin && hits[1].id == body && hits[2].id == slope);
    OK(pxs_world_cast_ray(world, 31, -9, 31, 99, &walls, hits, &found));
    CHECK(found && hits[0].id == slope && hits[0].y == 32 && hits[0].face == PXS_SIDE_TOP);
    OK(pxs_world_cast_shape(world, probe, 30, -9, 30, 99, &walls, hits, &found));
    CHECK(found && hits[0].y == 30);
    OK(pxs_world_ray_contact(world, 31, -9, 31, 99, &walls, &contact, &found));
    CHECK(found && contact.normal.x < -0.7f && contact.normal.y < -0.7f);
    OK(pxs_world_shape_contact(world, probe, 20, -9, 20, 99, &walls, &contact, &found));
    CHECK(found && contact.x == 21 && contact.id == slope);
    walls.layers = 0;
    OK(pxs_world_cast_ray(world, 31, -9, 31, 99, &walls, hits, &found));
    CHECK(!found && hits[0].y == 30);

    OK(pxs_world_overlaps(world, body, NULL, ids, COUNT(ids), &count));
    CHECK(count == 1 && ids[0] == coin);
    OK(pxs_world_overlaps_point(world, 31, 3, NULL, ids, COUNT(ids), &count));
    CHECK(count == 2 && ids[1] == body);
    OK(pxs_world_overlaps_rect(world, 0, 0, 64, 64, &others, ids, COUNT(ids), &count));
    CHECK(count == 2 && ids[0] == slope && ids[1] == coin);
    OK(pxs_world_overlaps_shape(world, probe, 60, 60, NULL, ids, COUNT(ids), &count));
    OK(pxs_world_place_meeting(world, body, 50, 50, &solid));
    CHECK(count == 1 && solid == slope);

    pxs_moved moved = PXS_SIZED(pxs_moved);
    OK(pxs_world_move_body(world, body, 0, 50, &moved));
    OK(pxs_world_get_sensors(world, ids, COUNT(ids), &count));
    CHECK(moved.sensor_count == 1 && count == 1 && ids[0] == coin);
    OK(pxs_world_get_contact(world, body, PXS_SIDE_BOTTOM, &contact, &found));
    CHECK(found && contact.id == slope);
    OK(pxs_world_get_colliders(world, ids, COUNT(ids), &count));
    OK(pxs_world_contains(world, ids[2], &found));
    CHECK(count == 3 && ids[2] == body && found);
    OK(pxs_shape_free(probe));
    OK(pxs_world_free(world));
}

void test_world(void) {
    shapes();
    for (int is_upside_down = 0; is_upside_down < 2; is_upside_down++) {
        oval_on_a_ramp(PXS_KIND_SOLID, is_upside_down);
        oval_on_a_ramp(PXS_KIND_ONE_WAY, is_upside_down);
    }
    platforms();
    balls_bullets_and_runners();
    rules_masks_and_digging();
    queries();
}
