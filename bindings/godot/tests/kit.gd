extends SceneTree
## What the tests share. It runs each method whose name begins with "test_", in a scene of its own.

var scene: Node2D
var failures := 0


func _initialize() -> void:
	await physics_frame
	var count := 0
	for method in get_method_list():
		if method.name.begins_with("test_"):
			print("- ", method.name)
			scene = Node2D.new()
			root.add_child(scene)
			await call(method.name)
			scene.free()
			await physics_frame
			count += 1
	print("passed" if count > 0 and failures == 0 else "FAILED")
	quit(failures)


func check(is_true: bool, what: Variant = "") -> void:
	if not is_true:
		failures += 1
		print("FAILED: ", what, " ", get_stack().slice(1, 3))


func same(got: Variant, wanted: Variant) -> void:
	check(got == wanted, "%s is not %s" % [got, wanted])


func near(got: Vector2, wanted: Vector2, by: float) -> void:
	check(got.distance_to(wanted) <= by, "%s is not near %s" % [got, wanted])


## Announces an error or a warning. The runner fails on one that is missing or was not announced.
func expect(text: String) -> void:
	print("expect: ", text)


func rect(width: float, height: float) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(width, height)
	return shape


func add(node: Node2D, shape: Shape2D, at: Vector2, parent: Node = scene) -> Node2D:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	node.add_child(holder)
	node.position = at
	if node is AnimatableBody2D:
		node.sync_to_physics = false
	parent.add_child(node)
	return node


## An 8x12 character whose feet are at its position.
func hero(at: Vector2, body: Node2D = PixelBody2D.new(), parent: Node = scene) -> Node2D:
	add(body, rect(8, 12), at, parent).get_child(0).position.y = -6
	return body


## A floor whose top is at y = 0.
func ground(body: Node2D = StaticBody2D.new()) -> Node2D:
	return add(body, rect(400, 20), Vector2(0, 10))


## Ticks of walking, in pixels a second, under gravity.
func walk(body: Node2D, speed: float, ticks: int, each := func() -> void: pass) -> void:
	for tick in ticks:
		await physics_frame
		each.call()
		body.velocity = Vector2(speed, body.velocity.y) - body.up_direction * 15.0
		body.move_and_slide()


## Ticks of the controller, with these buttons held.
func steer(body: Node2D, direction: Vector2, ticks: int, jump := false) -> void:
	for tick in ticks:
		await physics_frame
		body.move_by_input(direction, jump)


## 16 px tiles: 0 is a block, 1 a ramp up to the right, 2 a one-way, 3 a belt, and 4 is on layer 2.
func tile_map() -> TileMapLayer:
	var tiles := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_RGBA8))
	tiles.add_source(atlas, 0)
	for layer in 2:
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(layer, 1 << layer)
	var corners := [Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8), Vector2(-8, -8)]
	for tile in 5:
		atlas.create_tile(Vector2i(tile, 0))
		var data := atlas.get_tile_data(Vector2i(tile, 0), 0)
		var layer := int(tile == 4)
		data.add_collision_polygon(layer)
		data.set_collision_polygon_points(layer, 0, corners.slice(0, 3 if tile == 1 else 4))
		data.set_collision_polygon_one_way(layer, 0, tile == 2)
		data.set_constant_linear_velocity(layer, Vector2(60 if tile == 3 else 0, 0))
	var map := TileMapLayer.new()
	map.tile_set = tiles
	return map


func paint(map: TileMapLayer, cells: Rect2i, tile: int, flips := 0) -> void:
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			map.set_cell(Vector2i(x, y), 0, Vector2i(tile, 0), flips)


## Ground to dig, whose top is at y = 0.
func soil() -> PixelGround2D:
	var picture := Image.create(200, 100, false, Image.FORMAT_RGBA8)
	picture.fill_rect(Rect2i(0, 50, 200, 50), Color.BROWN)
	var node := PixelGround2D.new()
	node.texture = ImageTexture.create_from_image(picture)
	node.position = Vector2(-100, -50)
	scene.add_child(node)
	return node
