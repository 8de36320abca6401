class_name Benchmark
extends "kit.gd"
## One script on both classes, and what a tile map's size costs. It prints and does not judge.

const BODIES := 200
const TICKS := 300
const RUNS := 5


## Hills of ramps, with walls at the ends and planks above.
func hills() -> TileMapLayer:
	var map := tile_map()
	paint(map, Rect2i(0, 0, 200, 2), 0)
	for x in range(4, 196, 8):
		paint(map, Rect2i(x, -1, 1, 1), 1)
		paint(map, Rect2i(x + 1, -1, 2, 1), 0)
		paint(map, Rect2i(x + 3, -1, 1, 1), 1, TileSetAtlasSource.TRANSFORM_FLIP_H)
		paint(map, Rect2i(x + 5, -2, 2, 1), 2)
	for x in [0, 199]:
		paint(map, Rect2i(x, -8, 1, 8), 0)
	return map


## One tick of the script that both classes run.
func run_and_jump(bodies: Array, tick: int) -> void:
	var speed := 90.0 if tick % 200 < 100 else -90.0
	var index := tick
	for body in bodies:
		index += 1
		var fall: float = body.velocity.y + 15.0
		if index % 120 == 0 and body.is_on_floor():
			fall = -260.0
		body.velocity = Vector2(speed, fall)
		body.move_and_slide()


func record(bodies: Array, tick: int, path: Array[PackedVector2Array]) -> void:
	run_and_jump(bodies, tick)
	path.append(PackedVector2Array(bodies.map(func(body): return body.global_position)))


## The same script, with a move that only sets a recorded position. This is Godot's own share.
func replay(bodies: Array, tick: int, path: Array[PackedVector2Array]) -> void:
	var speed := 90.0 if tick % 200 < 100 else -90.0
	var index := tick
	var positions := path[tick]
	for body in bodies:
		index += 1
		var fall: float = body.velocity.y + 15.0
		if index % 120 == 0 and body.is_on_floor():
			fall = -260.0
		body.velocity = Vector2(speed, fall)
		body.global_position = positions[index - tick - 1]


## Microseconds for each character and tick: in the script's loop, and in the whole frame.
func play(type: String, shape: Shape2D, script: Callable) -> Vector2:
	var bodies := []
	for index in BODIES:
		var body := add(ClassDB.instantiate(type), shape, Vector2(40 + index * 15, -50))
		body.collision_layer = 4
		bodies.append(body)
	await physics_frame
	var began := Time.get_ticks_usec()
	var in_loop := 0
	for tick in TICKS:
		var from := Time.get_ticks_usec()
		script.call(bodies, tick)
		in_loop += Time.get_ticks_usec() - from
		await physics_frame
	var times := Vector2(in_loop, Time.get_ticks_usec() - began) / (BODIES * TICKS)
	for body in bodies:
		check(body.position.y < 0, "one fell through")
		body.free()
	return times


func compare(title: String, shape: Shape2D) -> void:
	var path: Array[PackedVector2Array] = []
	await play("PixelBody2D", shape, record.bind(path))
	var theirs := Vector2.INF
	var ours := Vector2.INF
	var least := Vector2.INF
	for run in RUNS:
		theirs = theirs.min(await play("CharacterBody2D", shape, run_and_jump))
		ours = ours.min(await play("PixelBody2D", shape, run_and_jump))
		least = least.min(await play("CharacterBody2D", shape, replay.bind(path)))
	for axis in 2:
		var what := [title, ["loop", "frame"][axis], theirs[axis]]
		for time in [ours[axis], least[axis]]:
			what += [time, theirs[axis] / time]
		print("%s, %s: %.2f us; ours %.2f us, %.1f times; no move %.2f us, %.1f times" % what)


func test_one_script_on_both_classes():
	scene.add_child(hills())
	var capsule := CapsuleShape2D.new()
	capsule.radius = 5
	capsule.height = 16
	await compare("Capsule", capsule)
	await compare("Rectangle", rect(8, 12))


func test_the_size_of_a_map():
	for size in [Vector2i(20, 10), Vector2i(1000, 200)]:
		var map := tile_map()
		paint(map, Rect2i(Vector2i.ZERO, size), 0)
		scene.add_child(map)
		map.update_internals()
		var began := Time.get_ticks_usec()
		var body := hero(Vector2(40, 0))
		body.move_and_slide()
		var ready := Time.get_ticks_usec() - began
		check(body.is_on_floor())
		var space := PixelSpace2D.of(body)
		began = Time.get_ticks_usec()
		for change in 10000:
			map.set_cell(Vector2i(2, 0), change % 2 - 1, Vector2i.ZERO)
			space.advance()
			body.move_and_slide()
			check(body.is_on_floor() == (change % 2 == 1))
		var each := (Time.get_ticks_usec() - began) / 10000.0
		print("%s: ready in %d us; a changed cell and a move take %.1f us" % [size, ready, each])
		body.free()
		map.free()


func test_still_bodies():
	var space := PixelSpace2D.of(hero(Vector2.ZERO))
	for index in 1000:
		add(StaticBody2D.new(), rect(16, 16), Vector2(index * 20, 50))
	space.advance()
	var began := Time.get_ticks_usec()
	for tick in 100:
		space.advance()
	print("1000 static bodies: %d us a tick" % ((Time.get_ticks_usec() - began) / 100.0))
