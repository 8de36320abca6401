extends "kit.gd"
## `move_by_input`, with its signals, crouch and rope.


func test_its_feel_and_a_ladder():
	ground()
	var body := hero(Vector2.ZERO)
	body.feel = PixelFeel.new()
	body.feel.jump_height = 40
	expect("jump_height")
	body.feel.jump_height = -5
	var top := 0.0
	for tick in 60:
		await physics_frame
		body.move_by_input(Vector2.ZERO, tick > 1)
		top = minf(top, body.position.y)
	same([top, body.get_stance()], [-40.0, &"Grounded"])
	add(Area2D.new(), rect(10, 100), Vector2(0, -50)).add_to_group("pixel_ladder")
	for tick in 20:
		await physics_frame
		body.move_by_input(Vector2.UP, false)
	same([body.get_stance(), body.velocity.round()], [&"Climbing", Vector2(0, -60)])


func test_its_signals_say_what_happened():
	ground().position.y += 30
	var plank := ground()
	plank.get_child(0).one_way_collision = true
	var roof := add(StaticBody2D.new(), rect(400, 4), Vector2(0, -30))
	var ladder := add(Area2D.new(), rect(10, 40), Vector2(-100, 10))
	ladder.add_to_group("pixel_ladder")
	var body := hero(Vector2(0, -1))
	body.feel = PixelFeel.new()
	body.feel.dash_ticks = 2
	var heard := {}
	for event in ["jumped", "landed", "dashed", "dropped", "grabbed", "bumped"]:
		body.connect(event, func(argument): heard[event] = argument)
	await steer(body, Vector2.ZERO, 9)
	await steer(body, Vector2.ZERO, 30, true)
	same([heard.jumped, heard.bumped], [&"Floor", roof])
	await steer(body, Vector2.ZERO, 1)
	await steer(body, Vector2.DOWN, 40, true)
	same([heard.dropped, heard.landed.round()], [plank, Vector2(0, 180)])
	body.move_by_input(Vector2.LEFT, false, true)
	await steer(body, Vector2.ZERO, 20)
	body.position.x = -100
	await steer(body, Vector2.UP, 2)
	same([heard.dashed, heard.grabbed], [Vector2.LEFT, ladder])


## A character that is 6 px tall when it crouches.
func croucher(at: Vector2) -> PixelBody2D:
	var body := hero(at)
	var low := CollisionShape2D.new()
	low.shape = rect(8, 6)
	low.position.y = -3
	body.add_child(low)
	body.crouch_shape = low
	return body


func godot_sees(body: Node2D, height: float) -> bool:
	var point := PhysicsPointQueryParameters2D.new()
	point.position = body.global_position - Vector2(0, height)
	var found := scene.get_world_2d().direct_space_state.intersect_point(point)
	return found.any(func(it): return it.collider == body)


func test_it_crouches_through_a_tunnel():
	var map := tile_map()
	paint(map, Rect2i(1, -1, 1, 1), 0)
	map.position.y = -8
	scene.add_child(map)
	ground()
	var body := croucher(Vector2.ZERO)
	body.collision_layer = 2
	await steer(body, Vector2.RIGHT, 20)
	same([body.position.x, godot_sees(body, 10)], [12.0, true])
	await steer(body, Vector2.ONE, 24)
	same(
		[body.get_stance(), godot_sees(body, 10), godot_sees(body, 3)], [&"Crouching", false, true]
	)
	# It has no room to stand, whether it turns round, changes parent, or is seen by a newcomer.
	hero(Vector2(-100, 0)).collision_mask = 2
	await steer(body, Vector2.ZERO, 1)
	body.scale.x = -1
	await steer(body, Vector2.ZERO, 1)
	body.reparent(map)
	await steer(body, Vector2.ZERO, 9)
	same([body.is_crouching(), body.global_position.y, godot_sees(body, 10)], [true, 0.0, false])
	var crouching := PixelSpace2D.of(body).snapshot()
	await steer(body, Vector2.RIGHT, 40)
	var standing := PixelSpace2D.of(body).snapshot()
	same([body.is_crouching(), godot_sees(body, 10)], [false, true])
	for moment in [[crouching, true], [standing, false]]:
		PixelSpace2D.of(body).restore(moment[0])
		await physics_frame
		await physics_frame
		same([body.is_crouching(), not godot_sees(body, 10)], [moment[1], moment[1]])


func test_it_crouches_upside_down():
	ground()
	var body := croucher(Vector2(0, 32))
	body.crouch_shape.disabled = true
	body.up_direction = Vector2.DOWN
	await steer(body, Vector2.DOWN, 4)
	same([body.position.y, godot_sees(body, 10), godot_sees(body, 3)], [32.0, true, false])


func test_a_crouch_shape_that_goes():
	ground()
	var body := croucher(Vector2.ZERO)
	body.name = "Low"
	await steer(body, Vector2.DOWN, 4)
	body.crouch_shape.free()
	expect("Low: its crouch_shape is not a child")
	await steer(body, Vector2.DOWN, 4)
	same([body.crouch_shape, body.is_crouching(), godot_sees(body, 10)], [null, false, true])


func test_it_swings_from_tiles_and_wraps_round_them():
	var map := tile_map()
	paint(map, Rect2i(-20, -8, 40, 1), 0)
	paint(map, Rect2i(5, -5, 1, 1), 0)
	scene.add_child(map)
	var body := hero(Vector2(0, -30))
	same(body.cast_ray_to(Vector2(0, 300)), null)
	var hit: PixelCollision2D = body.cast_ray_to(Vector2(152, -188))
	same([hit.get_collider(), hit.get_normal(), hit.get_position().y], [map, Vector2.DOWN, -112.0])
	check(body.hook(map, hit.get_position()))
	var length: float = body.get_rope_length()
	check(absf(length - 107.5) < 2, length)
	var corners := []
	for tick in 700:
		await steer(body, Vector2.ZERO, 1)
		corners.append(body.get_rope().size() - 2)
	same([body.get_stance(), corners.max() > 0, corners.slice(600).min()], [&"Swinging", true, 0])
	same(body.get_rope()[-1], body.position - Vector2(0, 6))
	var kinds := []
	body.jumped.connect(kinds.append)
	body.unhook(true)
	await steer(body, Vector2.ZERO, 1, true)
	same([kinds, body.get_rope().size(), body.get_rope_length()], [[&"Forced"], 0, 0.0])


func test_a_rope_follows_its_node_until_that_goes():
	var ring := Marker2D.new()
	scene.add_child(ring)
	var body := hero(Vector2(0, 56))
	body.collision_layer = 2
	body.hook(ring, Vector2.ZERO)
	await steer(body, Vector2.UP, 20)
	check(absf(body.get_rope_length() - 30) < 2, body.get_rope_length())
	# Another character makes it a solid body.
	hero(Vector2(500, 0)).collision_mask = 2
	for tick in 60:
		ring.position.y -= 1
		await steer(body, Vector2.ZERO, 1)
	near(body.position, Vector2(0, -24), 3)
	ring.free()
	await steer(body, Vector2.ZERO, 1)
	same([body.get_rope().size(), body.get_stance()], [0, &"Airborne"])


func test_a_rope_outlasts_digging_and_rolls_back():
	var earth := soil()
	var body := hero(Vector2(-40, 100))
	var space := PixelSpace2D.of(body)
	var hit: PixelCollision2D = body.cast_ray_to(Vector2.ZERO)
	body.hook(hit.get_collider(), hit.get_position())
	var play := func() -> Array:
		earth.carve_circle(Vector2(80, 0), 9)
		for tick in 50:
			space.advance()
			body.move_by_input(Vector2.RIGHT, false)
		return [body.get_stance(), space.checksum(), body.get_rope()]
	var start := space.snapshot()
	var first: Array = play.call()
	body.unhook()
	space.restore(start)
	same([first[0], play.call()], [&"Swinging", first])


func test_a_bad_hook_keeps_the_old_rope():
	var body := hero(Vector2(0, 56))
	body.name = "Bad"
	body.hook(scene, Vector2.ZERO)
	var rope: PackedVector2Array = body.get_rope()
	var outside := Node2D.new()
	for it in [
		[scene, Vector2(9000, 0), "Bad: "],
		[scene, Vector2(NAN, 0), "Bad: "],
		[body, Vector2.ZERO, "Bad: a rope cannot be tied to itself"],
		[outside, Vector2.ZERO, "Bad: a rope's anchor"],
	]:
		expect(it[2])
		check(not body.hook(it[0], it[1]))
	outside.free()
	expect("Bad: ")
	same([body.cast_ray_to(Vector2(1e6, 0)), body.get_rope()], [null, rope])
