extends "kit.gd"
## What Godot has no class for.


func test_carving_and_filling():
	var earth := soil()
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	same(earth.carve_polygon([Vector2(-9, 0), Vector2(9, 0), Vector2(9, 9), Vector2(-9, 9)]), 162)
	await walk(body, 0, 20)
	same([body.position.y, earth.get_image().get_pixel(100, 55).a], [9.0, 0.0])
	check(
		earth.fill_circle(Vector2(50, 0), 5, Color.BLUE) > 30 and earth.is_solid_at(Vector2(50, -3))
	)
	same([48, 52].map(func(y): return earth.get_image().get_pixel(150, y).b8), [255, 42])


func test_drop_through():
	ground().get_child(0).one_way_collision = true
	var body := hero(Vector2.ZERO)
	await walk(body, 0, 2)
	check(body.drop_through())
	await walk(body, 0, 30)
	check(body.position.y > 50)


func test_crates_and_crushes():
	ground()
	var crate := hero(Vector2(20, 0))
	crate.pushable = true
	var body := hero(Vector2.ZERO)
	await walk(body, 60, 30)
	same([body.position.x, crate.position.x], [30.0, 38.0])
	var press := add(AnimatableBody2D.new(), rect(6, 10), Vector2(29, -20))
	var crushers := []
	body.crushed.connect(crushers.append)
	await walk(body, 0, 6, func(): press.position.y += 1)
	same(crushers.slice(0, 1), [press])


func test_rollback():
	var earth := soil()
	var lift := add(AnimatableBody2D.new(), rect(30, 4), Vector2(0, -10))
	var body := hero(Vector2(0, -12))
	var map := tile_map()
	paint(map, Rect2i(5, -3, 1, 3), 0)
	scene.add_child(map)
	var space := PixelSpace2D.of(body)
	var play := func(speed: float) -> Array:
		for tick in 90:
			lift.position.y -= 0.3
			if tick == 30:
				earth.carve_circle(Vector2(60, 0), 20)
			space.advance()
			body.move_by_input(Vector2(speed, 0), tick > 80)
		return [space.checksum(), body.position, lift.position, earth.get_image().get_data()]
	var doomed := add(StaticBody2D.new(), rect(4, 4), Vector2(0, -500))
	var start := space.snapshot()
	doomed.free()
	space.restore(start)
	var first: Array = play.call(1.0)
	space.restore(start)
	check(earth.is_solid_at(Vector2(60, 5)))
	check(play.call(0.5)[0] != first[0])
	space.restore(start)
	check(play.call(1.0) == first)


func test_reach():
	ground()
	add(StaticBody2D.new(), rect(20, 4), Vector2(50, -18))
	add(StaticBody2D.new(), rect(20, 4), Vector2(-50, -198))
	var reach: Dictionary = hero(Vector2.ZERO).check_reach(scene)
	var height := func(strip: Rect2) -> float: return strip.position.y
	check(reach.complete and -20.0 in reach.reached.map(height), reach)
	same(reach.unreached.map(height), [-200.0])


func test_the_replay():
	var path := ProjectSettings.globalize_path("res://").path_join("../replay/scene.json")
	var replay: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	var world := PixelWorld.new()
	var ids := {}
	for it in replay.colliders:
		ids[it.name] = world.add(it.kind, size_of(it.rows), alpha_of(it.rows), pair(it.at))
	var feel := PixelFeel.new()
	for setting in replay.feel:
		feel.set(setting, replay.feel[setting])
	world.add_controller(ids.hero, feel)
	for step in replay.steps:
		if step.has("carve"):
			world.carve(ids.ground, size_of(step.carve), alpha_of(step.carve), pair(step.at))
		if step.has("reload"):
			var bytes := world.save()
			world = PixelWorld.new()
			check(world.load(bytes))
		for tick in int(step.ticks):
			world.move_platform(ids.lift, pair(step.lift))
			world.update_controller(ids.hero, int(step.buttons))
			world.move_body(ids.crate, pair(replay.crate_velocity))
		same(world.get_position(ids.hero), Vector2i(pair(step.hero)))
		same(world.checksum(), step.checksum)
	expect("PixelWorld: these bytes are not a saved world")
	check(not world.load([1, 2, 3]))
	expect("PixelWorld: 0 is not an id")
	world.remove(0)
	same(world.checksum(), replay.steps[-1].checksum)


func pair(numbers: Array) -> Vector2:
	return Vector2(numbers[0], numbers[1])


func size_of(rows: Array) -> Vector2i:
	return Vector2i(rows[0].length(), rows.size())


func alpha_of(rows: Array) -> PackedByteArray:
	return Array("".join(rows).split()).map(func(pixel): return 255 if pixel == "#" else 0)
