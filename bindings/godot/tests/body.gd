extends "kit.gd"
## PixelBody2D in the place of CharacterBody2D.


func test_floor_wall_and_ceiling():
	var floor_body := ground()
	var wall := add(StaticBody2D.new(), rect(10, 100), Vector2(45, 0))
	add(StaticBody2D.new(), rect(100, 10), Vector2(0, -45))
	var body := hero(Vector2(0.3, -10))
	await walk(body, 120, 40)
	same(body.position, Vector2(36, 0))
	same(body.velocity, Vector2.ZERO)
	same([body.get_floor_normal(), body.get_wall_normal()], [Vector2.UP, Vector2.LEFT])
	same([body.is_on_floor(), body.is_on_wall(), body.is_on_floor_only()], [true, true, false])
	same(body.get_slide_collision(0).get_collider(), floor_body)
	same(body.get_last_slide_collision().get_collider_shape(), wall.get_child(0))
	body.velocity.y = -6000
	check(body.move_and_slide() and body.is_on_ceiling_only())
	same([body.position.y, body.velocity.y], [-28.0, 0.0])


func test_it_has_all_of_a_character_bodys_methods():
	var methods := ClassDB.class_get_method_list("CharacterBody2D", true)
	var body := hero(Vector2.ZERO)
	same(methods.filter(func(it): return not body.has_method(it.name)), [])
	body.set_floor_constant_speed_enabled(true)
	check(methods.size() > 40 and body.floor_constant_speed)


func test_a_move_lasts_as_long_as_its_frame():
	var body := hero(Vector2.ZERO)
	var distance := func() -> float:
		body.position = Vector2.ZERO
		body.velocity = Vector2(60000, 0)
		body.move_and_slide()
		return body.position.x
	for rate in [60, 120, 60]:
		for time_scale in [0.5, 1.0]:
			Engine.physics_ticks_per_second = rate
			Engine.time_scale = time_scale
			for frame in 2:
				await process_frame
			check(absf(distance.call() - 1000 * time_scale) <= 1)
			await physics_frame
			check(absf(distance.call() - 60000.0 / rate * time_scale) <= 1)


func test_move_and_collide():
	ground()
	var body := hero(Vector2(0, -10))
	same(body.move_and_collide(Vector2(0, 4)), null)
	same(body.move_and_collide(Vector2(0, 20), true).get_travel(), Vector2(0, 6))
	same(body.position.y, -6.0)
	var hit: PixelCollision2D = body.move_and_collide(Vector2(0, 20))
	same([hit.get_normal(), hit.get_remainder()], [Vector2.UP, Vector2(0, 14)])
	same([body.position.y, hit.get_position().y], [0.0, 0.0])


func test_teleport_snap_and_recovery():
	ground()
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	body.position = Vector2(50, 3)
	await walk(body, 0, 1)
	same(body.position, Vector2(50, 0))
	body.position.y = -3
	body.floor_snap_length = 4
	body.apply_floor_snap()
	same(body.position.y, 0.0)


func test_upside_down_and_floating():
	ground()
	var body := hero(Vector2(0, 60))
	body.up_direction = Vector2.DOWN
	await walk(body, 0, 30)
	same([body.position.y, body.get_floor_normal()], [32.0, Vector2.DOWN])
	body.motion_mode = PixelBody2D.MOTION_MODE_FLOATING
	await walk(body, 60, 10)
	same([body.position, body.is_on_wall_only()], [Vector2(10, 32), true])


func test_slopes():
	var slope := ground()
	slope.rotation_degrees = -30
	var body := hero(Vector2(0, -10))
	await walk(body, 0, 20)
	await walk(body, 60, 40, func(): check(body.is_on_floor_only()))
	check(absf(body.position.x - 30) <= 2, body.position)
	check(absf(body.get_floor_angle() - PI / 6) < 0.08, body.get_floor_angle())
	body.floor_constant_speed = true
	var from := body.position
	await walk(body, -60, 60, func(): check(body.is_on_floor_only()))
	check(absf(from.distance_to(body.position) - 60) < 3, body.position - from)


func test_it_climbs_a_ramp_as_godot_does():
	for rise in [20, 40, 80]:
		for way in [-1, 1]:
			var hill := ground()
			var ramp := CollisionPolygon2D.new()
			var corners := [Vector2(20, -10), Vector2(100, -10 - rise), Vector2(190, -10 - rise)]
			ramp.polygon = (corners + [Vector2(190, -10)]).map(
				func(it): return it * Vector2(way, 1)
			)
			hill.add_child(ramp)
			var pair := [hero(Vector2.ZERO), hero(Vector2.ZERO, CharacterBody2D.new())]
			var worst := 0.0
			for body in pair:
				body.collision_layer = 0
				body.floor_max_angle = 0.8
			for tick in 110:
				await physics_frame
				for body in pair:
					body.velocity = Vector2(
						90 * way, 0.0 if body.is_on_floor() else body.velocity.y + 15
					)
					body.move_and_slide()
				var apart: Vector2 = (pair[0].position - pair[1].position).abs()
				worst = max(worst, apart.x, apart.y)
			check(worst <= 2, "%.1f px apart on a rise of %d" % [worst, rise * way])
			for node in pair + [hill]:
				node.free()


## Plays 60 pairs of the two classes, and returns how many were ever over 2 px apart.
func pairs_apart(shape: Shape2D, always_falls: bool, drive: Callable) -> int:
	var bodies := []
	for index in 120:
		var body: Node2D = PixelBody2D.new() if index % 2 else CharacterBody2D.new()
		bodies.append(add(body, shape, Vector2(0, -8)))
		body.collision_layer = 0
	var apart := {}
	for tick in 70:
		await physics_frame
		for index in 120:
			var body: Node2D = bodies[index]
			if always_falls or not body.is_on_floor():
				body.velocity.y = minf(body.velocity.y + 16.33, 400)
			drive.call(body, tick, (index >> 1) * 4.37)
			body.move_and_slide()
			var gap: Vector2 = (body.position - bodies[index & ~1].position).abs()
			if maxf(gap.x, gap.y) > 2:
				apart[index] = true
	for body in bodies:
		body.free()
	return apart.size()


func test_it_meets_edges_and_ceilings_on_the_same_tick_as_godot():
	add(StaticBody2D.new(), rect(60, 20), Vector2(0, 10))
	add(StaticBody2D.new(), rect(60, 20), Vector2(0, -50))
	var run := func(body, tick, more): body.velocity.x = 61 + more if tick > 10 else 0
	var back := func(body, tick, more): body.velocity.x = -61 - more if tick > 10 else 0
	var jump := func(body, tick, more):
		if tick == 12:
			body.velocity.y = -250 - more
	for drive in [run, back, jump]:
		for always_falls in [true, false]:
			# Godot's margins are a twentieth of a tick's move, and a tick can end within them.
			var apart := await pairs_apart(rect(8, 12), always_falls, drive)
			check(apart <= 3, "%d of 60 are apart" % apart)


func test_steep_ground_is_a_wall():
	ground().rotation_degrees = -70
	var body := hero(Vector2(-20, -10))
	await walk(body, 60, 40)
	check(body.is_on_wall() and not body.is_on_floor())


func test_a_character_is_stopped_only_by_its_own_mask():
	ground()
	var sees := hero(Vector2.ZERO)
	var blind := hero(Vector2(30, 0))
	sees.collision_layer = 0
	sees.collision_mask = 3
	blind.collision_layer = 2
	await walk(sees, 60, 40)
	same(sees.position, Vector2(22, 0))
	await walk(blind, -60, 40)
	same(blind.position, Vector2(-10, 0))


func test_exceptions():
	ground()
	var wall := add(StaticBody2D.new(), rect(10, 100), Vector2(15, 0))
	var body := hero(Vector2.ZERO)
	body.add_collision_exception_with(wall)
	await walk(body, 60, 40)
	body.remove_collision_exception_with(wall)
	await walk(body, -60, 40)
	same(body.position.x, 24.0)


func test_its_shape_changes_and_goes():
	ground()
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	body.get_child(0).shape.size.y = 20
	await walk(body, 0, 2)
	same(body.position.y, -4.0)
	body.get_child(0).free()
	await walk(body, 0, 30)
	check(body.position.y > 50)


func test_a_change_of_its_shape_counts_in_its_next_tick():
	ground()
	var body := hero(Vector2.ZERO)
	var first: CollisionShape2D = body.get_child(0)
	var second := CollisionPolygon2D.new()
	second.polygon = [Vector2(-4, 0), Vector2(4, 0), Vector2(4, 7), Vector2(-4, 7)]
	var swap := func():
		var third := first.duplicate()
		third.position.y += 1
		body.add_child(third)
		first.free()
	var changes := {
		func(): first.shape = rect(8, 16): -2.0,
		func(): first.position.y = -5: -3.0,
		swap: -4.0,
		func(): body.add_child(second): -7.0,
		func(): second.polygon = [Vector2(-4, 0), Vector2(4, 0), Vector2(0, 12)]: -11.0,
		func(): second.disabled = true: -4.0,
		func(): body.scale.y = 2: -8.0,
	}
	await walk(body, 0, 2)
	for change in changes:
		await physics_frame
		change.call()
		body.velocity.y = 900
		body.move_and_slide()
		same(body.position.y, changes[change])


func test_a_one_way_shape_is_warned_of_once_others_can_meet_it():
	ground()
	var body := hero(Vector2.ZERO)
	body.collision_layer = 2
	await walk(body, 0, 2)
	expect("its one-way shape is solid")
	body.get_child(0).one_way_collision = true
	var other := hero(Vector2(50, 0))
	other.collision_mask = 3
	await walk(other, 0, 2)
	body.free()

	body = hero(Vector2.ZERO)
	await walk(body, 0, 2)
	expect("its one-way shape is solid")
	body.get_child(0).one_way_collision = true
	await walk(body, 0, 2)


func test_a_script_can_use_it_as_its_position_is_set():
	var script := GDScript.new()
	script.source_code = """extends PixelBody2D
var speeds := []
func _notification(what):
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
		speeds.append(velocity.x)
"""
	script.reload()
	var body := hero(Vector2.ZERO, script.new())
	body.set_notify_local_transform(true)
	await walk(body, 60, 1)
	body.move_and_slide()
	same(body.speeds, [60.0, 60.0])


func test_godot_still_sees_it():
	ground()
	var area := add(Area2D.new(), rect(10, 10), Vector2(40, -5))
	var body := hero(Vector2.ZERO)
	await walk(body, 60, 40)
	var ball := add(RigidBody2D.new(), rect(4, 4), Vector2(40, -20))
	await walk(body, 0, 60)
	check(area.overlaps_body(body))
	near(ball.position, Vector2(40, -14), 1)
	var ray := PhysicsRayQueryParameters2D.create(Vector2(0, -5), Vector2(99, -5))
	same(scene.get_world_2d().direct_space_state.intersect_ray(ray).collider, body)


func test_bad_values_name_the_node():
	var body := hero(Vector2.ZERO)
	body.name = "Bad"
	for speed in [NAN, INF, 1e20]:
		expect("Bad: the velocity")
		body.velocity.x = speed
		body.move_and_slide()
	body.velocity.x = 0
	body.position.x = 1e12
	expect("Bad: its position")
	body.move_and_slide()
	body.position.x = 0
	expect("Bad: the last move has no collision 3")
	same(body.get_slide_collision(3), null)
	expect("Bad: up_direction")
	body.up_direction = Vector2(1, -2)
	body.velocity.x = 60
	body.move_and_slide()
	same(body.position, Vector2(1, 0))
	scene.remove_child(body)
	expect("Bad: it is not in a running scene")
	body.move_and_slide()
	body.free()
