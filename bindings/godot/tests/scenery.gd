extends "kit.gd"
## What a PixelBody2D finds by itself.


func rest(body: Node2D, at: Vector2) -> float:
	body.position = at
	body.velocity = Vector2.ZERO
	await walk(body, 0, 30)
	return body.position.y if body.is_on_floor() else INF


func test_each_kind_of_shape():
	var body := hero(Vector2.ZERO)
	var segment := SegmentShape2D.new()
	segment.a = Vector2(-9, 0)
	segment.b = Vector2(9, 0)
	var tops := {
		CircleShape2D.new(): -10.0,
		CapsuleShape2D.new(): -15.0,
		WorldBoundaryShape2D.new(): 0.0,
		segment: 0.0,
		rect(20, 0.2): 0.0,
	}
	for shape in tops:
		var thing := add(StaticBody2D.new(), shape, Vector2.ZERO)
		same(await rest(body, Vector2(0, -30)), tops[shape])
		thing.free()
	var holder := StaticBody2D.new()
	var polygon := CollisionPolygon2D.new()
	polygon.polygon = [Vector2(-9, 0), Vector2(-5, 4), Vector2(5, 4), Vector2(9, 0), Vector2(0, 20)]
	holder.add_child(polygon)
	holder.scale = Vector2(2, 2)
	scene.add_child(holder)
	same(await rest(body, Vector2(0, -30)), 8.0)


func test_scenery_that_changes():
	var body := hero(Vector2.ZERO)
	var floor_body := ground()
	for change in [
		[floor_body.get_child(0), "disabled", true, false],
		[floor_body, "collision_layer", 2, 1],
		[floor_body, "process_mode", Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_INHERIT],
	]:
		change[0].set(change[1], change[2])
		same(await rest(body, Vector2.ZERO), INF)
		change[0].set(change[1], change[3])
		same(await rest(body, Vector2.ZERO), 0.0)
	floor_body.get_child(0).shape.size.y = 30
	await walk(body, 0, 1)
	same(body.position.y, -5.0)
	floor_body.free()
	same(body.get_slide_collision(0).get_collider(), null)
	same(await rest(body, Vector2.ZERO), INF)


func test_lifts_carry_and_throw():
	var lift := ground(AnimatableBody2D.new())
	lift.get_child(0).one_way_collision = true
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	await walk(body, 0, 40, func(): lift.position += Vector2(0.5, -0.25))
	same(
		[body.position, body.get_platform_velocity().round()], [Vector2(20, -10), Vector2(30, -15)]
	)
	body.velocity.y = -100
	body.move_and_slide()
	near(body.velocity, Vector2(30, -115), 0.01)


func test_a_turning_platform_carries():
	var plank := ground(AnimatableBody2D.new())
	var body := hero(Vector2(100, 0))
	await walk(body, 0, 2)
	await walk(body, 0, 40, func(): plank.rotation_degrees -= 0.5)
	check(body.is_on_floor())
	near(body.position, plank.transform * Vector2(100, -10), 4)


func test_tiles():
	var map := tile_map()
	paint(map, Rect2i(-4, 0, 12, 1), 0)
	paint(map, Rect2i(1, -1, 1, 1), 1)
	paint(map, Rect2i(2, -1, 1, 1), 2)
	paint(map, Rect2i(3, -1, 1, 1), 1, TileSetAtlasSource.TRANSFORM_FLIP_H)
	paint(map, Rect2i(5, -1, 1, 1), 4)
	scene.add_child(map)
	var body := hero(Vector2.ZERO)
	# It goes up the ramp's 16 px at half speed.
	await walk(body, 60, 56)
	near(body.position, Vector2(40, -16), 1)
	same([body.position.y, body.get_slide_collision(0).get_collider()], [-16.0, map])
	same(body.get_slide_collision(0).get_collider_cell(), Vector2i(2, -1))
	await walk(body, 60, 64)
	near(body.position, Vector2(104, 0), 1)
	body.collision_mask = 3
	await walk(body, -60, 10)
	same(body.position, Vector2(100, 0))
	paint(map, Rect2i(5, 0, 3, 1), 3)
	await walk(body, 0, 11)
	near(body.position, Vector2(110, 0), 1)
	map.clear()
	same(await rest(body, Vector2.ZERO), INF)


func test_a_tile_map_that_moves_or_is_edited():
	var map := tile_map()
	paint(map, Rect2i(-4, 0, 8, 1), 0)
	map.scale = Vector2(1.5, 1.5)
	scene.add_child(map)
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	await walk(body, 60, 30, func(): map.position += Vector2(1, -1))
	same(body.position, Vector2(60, -30))
	var data: TileData = map.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0)
	data.set_collision_polygons_count(0, 0)
	same(await rest(body, body.position), INF)


func test_each_solid_tile_is_its_own():
	var map := tile_map()
	# A block that reaches half way into the cell to its right.
	var wide: TileData = map.tile_set.get_source(0).get_tile_data(Vector2i(4, 0), 0)
	wide.add_collision_polygon(0)
	wide.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(16, -8), Vector2(16, 8), Vector2(-8, 8)]
	)
	paint(map, Rect2i(0, 0, 20, 1), 0)
	paint(map, Rect2i(3, 0, 1, 1), 4)
	paint(map, Rect2i(19, -1, 1, 1), 0)
	map.position = Vector2(-100, 0)
	scene.add_child(map)
	var body := hero(Vector2.ZERO)
	for cell in [0, 1, 15, 16]:
		same(await rest(body, Vector2(cell * 16 - 90, -2)), 0.0)
		same(body.get_slide_collision(0).get_collider_cell(), Vector2i(cell, 0))
	await walk(body, 120, 30)
	same(body.get_last_slide_collision().get_collider_cell(), Vector2i(19, -1))
	same(await rest(body, Vector2(-32, 0)), 0.0)
	map.erase_cell(Vector2i(4, 0))
	same(await rest(body, Vector2(-32, 0)), 0.0)
	same(body.get_slide_collision(0).get_collider_cell(), Vector2i(3, 0))
	paint(map, Rect2i(4, 0, 1, 1), 0)
	same(await rest(body, Vector2(-32, 0)), 0.0)
	map.erase_cell(Vector2i(3, 0))
	same([await rest(body, Vector2(-32, 0)), await rest(body, Vector2(-44, 0))], [0.0, INF])


func test_cells_repainted_under_a_crowd():
	var map := tile_map()
	paint(map, Rect2i(-40, 0, 100, 1), 0)
	scene.add_child(map)
	var crowd := range(-20, 20).map(func(index): return hero(Vector2(index * 32 + 8, 0)))
	var stands := func(body) -> bool:
		body.velocity = Vector2(0, 15)
		body.move_and_slide()
		return body.is_on_floor()
	var count_standing := func(ticks: int) -> int:
		for tick in ticks:
			await physics_frame
			crowd.map(stands)
		return crowd.filter(func(body): return body.is_on_floor()).size()
	same(await count_standing.call(12), 40)
	map.erase_cell(Vector2i(2, 0))
	same(await count_standing.call(1), 39)
	same(await count_standing.call(1), 39)
	paint(map, Rect2i(2, 0, 1, 1), 0)
	same(await count_standing.call(1), 40)

	# A cell that goes while nobody is near it.
	map.erase_cell(Vector2i(50, 0))
	same(await count_standing.call(12), 40)
	crowd[0].position.x = 808
	same(await count_standing.call(1), 39)
	crowd[0].position = Vector2(840, 0)
	same(await count_standing.call(600), 40)
	map.clear()
	same(await count_standing.call(1), 0)


## Rough ground of ramps and blocks, in cells of any size.
func rough_map(cell_scale: Vector2, random: RandomNumberGenerator) -> TileMapLayer:
	var map := tile_map()
	var height := 0
	var rise := 0
	for x in range(-60, 60):
		if absi(height) >= 16:
			rise = -signi(height)
		elif random.randi() % 5 == 0:
			rise = [1, 1, -1, -1, 0][random.randi() % 5]
		var flip := TileSetAtlasSource.TRANSFORM_FLIP_H if rise < 0 else 0
		paint(map, Rect2i(x, -maxi(height, height + rise), 1, 1), 1 if rise != 0 else 0, flip)
		paint(map, Rect2i(x, 1 - maxi(height, height + rise), 1, 4), 0)
		height += rise
	map.scale = cell_scale
	return map


func test_a_move_reads_every_tile_that_matters():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for cell_scale in [
		Vector2(1, 1), Vector2(0.5, 0.25), Vector2(0.125, 0.375), Vector2(0.0625, 0.125)
	]:
		for turns in 4:
			var map := rough_map(cell_scale, random)
			map.rotation = turns * PI / 2
			scene.add_child(map)
			await physics_frame
			same(moves_changed_by_reading_all(map, random), 0)
			map.free()


## Makes random moves from the ground twice: with no cell read before, and with all of them.
func moves_changed_by_reading_all(map: TileMapLayer, random: RandomNumberGenerator) -> int:
	var oval := CapsuleShape2D.new()
	oval.radius = 4
	oval.height = 12
	var body := add(PixelBody2D.new(), rect(8, 12), Vector2(0, -5000))
	var space := PixelSpace2D.of(body)
	space.advance()
	var unread := space.snapshot()
	var corner := map.transform * Vector2(1000, 400)
	body.position = -corner
	body.move_and_collide(corner * 2, true)
	# Two ticks later, those cells are known and no longer read again.
	space.advance()
	space.advance()
	var read := space.snapshot()
	var changed := 0
	body.up_direction = Vector2.UP.rotated(map.rotation).round()
	for trial in 100:
		space.restore(read)
		body.get_child(0).shape = oval if trial % 3 == 0 else rect(8, 12)
		body.floor_step_height = 4 * (trial % 2)
		body.motion_mode = int(trial % 7 == 0)
		body.position = map.transform * Vector2(random.randi_range(-700, 700), -380)
		space.advance()
		body.move_and_collide(body.up_direction * -700)
		var from := body.position
		var velocity := Vector2(random.randi_range(-300, 300), random.randi_range(-100, 1200))
		var results := []
		for snapshot in [unread, read]:
			space.restore(snapshot)
			space.advance()
			body.position = from
			body.velocity = velocity.rotated(map.rotation)
			if trial % 5 == 0:
				body.move_and_collide(body.velocity / 10)
			else:
				body.move_and_slide()
			results.append([body.position, body.velocity, body.is_on_floor(), body.is_on_wall()])
		changed += int(results[0] != results[1])
	body.free()
	return changed


func test_a_lift_does_not_carry_into_tiles():
	var map := tile_map()
	paint(map, Rect2i(4, -4, 1, 4), 0)
	scene.add_child(map)
	var lift := ground(AnimatableBody2D.new())
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	await walk(body, 0, 4, func(): lift.position.x += 45)
	same(body.position, Vector2(60, 0))


func test_each_world_is_apart():
	ground()
	var viewport := SubViewport.new()
	scene.add_child(viewport)
	var here := hero(Vector2.ZERO)
	var there := hero(Vector2.ZERO, PixelBody2D.new(), viewport)
	same([await rest(here, Vector2.ZERO), await rest(there, Vector2.ZERO)], [0.0, INF])
	viewport.world_2d = scene.get_world_2d()
	same(await rest(there, Vector2(50, 0)), 0.0)


func test_what_is_left_out_is_named():
	var body := hero(Vector2.ZERO)
	add(StaticBody2D.new(), SeparationRayShape2D.new(), Vector2.ZERO).name = "Ray"
	add(StaticBody2D.new(), rect(1e6, 10), Vector2.ZERO).name = "Huge"
	expect("Ray: a SeparationRayShape2D")
	expect("Huge: it is left out")
	same(await rest(body, Vector2(0, -9)), INF)


func test_a_move_while_a_node_is_leaving():
	var body := hero(Vector2.ZERO)
	var floor_body := ground()
	await walk(body, 0, 2)
	scene.child_exiting_tree.connect(func(_node): body.move_and_slide(), CONNECT_ONE_SHOT)
	floor_body.free()
	same(await rest(body, Vector2.ZERO), INF)
