extends SceneTree
## Plays a real game by scripted input. It runs inside that game's project, first as it was and then
## converted. The first run records the hero's paths, and the second must stay near them.

const TOLERANCE := 2.0
const LEVEL_GROUND := {
	"first-game": Vector2(73, 70),
	"platformer": Vector2(90, 636),
	"kinematic_character": Vector2(260, 450),
}

var game := OS.get_cmdline_user_args()[0]
var record := OS.get_cmdline_user_args()[1]
var paths := {}
var hero: Node2D
var failures := 0


func _initialize() -> void:
	await start()
	await follow("rest", 1.0)
	# Over an edge, the two can differ by a tick's fall. They must come to rest together.
	await follow("", 0.3, ["move_right"])
	await follow("", 1.0)
	await follow("rest after a run and a fall", 0.1)
	hero.global_position = LEVEL_GROUND[game]
	await follow("landing", 0.5)
	await follow("run", 0.3, ["move_right"])
	await follow("stop", 0.5)
	await follow("jump", 1.2, ["jump"])
	await follow("wait", 0.2)
	await follow("running jump", 0.25, ["jump", "move_left"])
	await follow("land", 1.0)
	await call(game.replace("-", "_"))
	if hero.is_class("PixelBody2D"):
		compare(FileAccess.open(record, FileAccess.READ).get_var())
	else:
		FileAccess.open(record, FileAccess.WRITE).store_var(paths)
	print("FAILED" if failures else "passed")
	quit(failures)


func first_game() -> void:
	await ride("Platform2", 20, 2.0)
	var score: int = find("GameManager").score
	hero.global_position = find("Coin2").global_position
	await follow("", 0.2)
	check(find("GameManager").score > score, "it takes a coin")
	var first_life := hero.get_instance_id()
	hero.global_position = Vector2(-400, 100)
	for tick in 200:
		await physics_frame
	hero = find("Player")
	check(hero.get_instance_id() != first_life, "it dies, and the level begins again")
	await follow("second life", 0.5)


func platformer() -> void:
	await ride("Platform", 60, 3.0)
	await ride("Platform2", 60, 3.0)
	var coins := []
	hero.coin_collected.connect(coins.append.bind(1))
	hero.global_position = find("Coin*").global_position
	await follow("", 0.1)
	check(coins.size() > 0, "it takes a coin")
	var enemy := find("Enemy*")
	var from: Vector2 = enemy.position
	await follow("", 1.0)
	check(enemy.is_on_floor() and enemy.position.distance_to(from) > 2, "an enemy walks")
	hero.global_position = enemy.global_position + Vector2(-90, 10)
	hero.velocity = Vector2.ZERO
	await follow("", 0.05, ["move_right"])
	await follow("", 0.5, ["shoot"])
	check(not is_instance_valid(enemy) or enemy._state == 1, "a bullet kills it")


func kinematic_character() -> void:
	await ride("MovingPlatform1", 20, 3.0)
	await ride("MovingPlatform2", 20, 3.0)
	hero.global_position = find("OneWay2").global_position + Vector2(0, -20)
	await follow("one-way", 1.0)
	check(hero.is_on_floor(), "it stands on a one-way")
	hero.global_position = find("Princess").global_position
	await follow("", 0.2)
	check(find("WinText").visible, "it reaches the princess")


func start() -> void:
	change_scene_to_file(OS.get_cmdline_user_args()[2])
	while not current_scene:
		await process_frame
	hero = find("Player")


func find(pattern: String) -> Node:
	return current_scene.find_children(pattern, "", true, false).filter(is_no_folder)[0]


func is_no_folder(node: Node) -> bool:
	return node.get_class() not in ["Node", "Node2D"] or node.get_script() != null


func follow(title: String, seconds: float, held := []) -> void:
	var path := []
	await physics_frame
	held.map(Input.action_press)
	for tick in int(seconds * Engine.physics_ticks_per_second):
		await physics_frame
		path.append(hero.global_position)
	held.map(Input.action_release)
	if title:
		paths[title] = path


func ride(title: String, height: float, seconds: float) -> void:
	var lift: Node2D = find(title)
	hero.global_position = lift.global_position - Vector2(0, height)
	hero.velocity = Vector2.ZERO
	await follow("", 0.5)
	var offset := hero.global_position - lift.global_position
	await follow(title, seconds)
	var farthest: float = paths[title].map(paths[title][0].distance_to).max()
	var slip := offset.distance_to(hero.global_position - lift.global_position)
	check(hero.is_on_floor() and farthest > 20 and slip < 4, "it rides %s: %s" % [title, slip])


func compare(original: Dictionary) -> void:
	for title in original:
		var worst := 0.0
		for tick in original[title].size():
			var apart: Vector2 = (original[title][tick] - paths[title][tick]).abs()
			worst = max(worst, apart.x, apart.y)
		check(worst <= TOLERANCE, "%s is within %.2f px" % [title, worst])


func check(is_true: bool, what: String) -> void:
	failures += int(not is_true)
	print("  " if is_true else "FAILED: ", what)
