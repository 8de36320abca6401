extends Node2D
## Ground to dig, a crate, a crusher, a see-saw, a ladder, a rope, and ten seconds of rewind.

const HISTORY := 600

var _tick := 0
var _past: Array[PixelSnapshot] = []

@onready var _hero: PixelBody2D = $Hero
@onready var _crate: PixelBody2D = $Crate
@onready var _ground: PixelGround2D = $Ground
@onready var _crusher: Node2D = $Crusher
@onready var _see_saw: Node2D = $SeeSaw
@onready var _picture: Node2D = $Hero/Picture
@onready var _rope: Line2D = $Rope
@onready var _start := _hero.position
@onready var _space := PixelSpace2D.of(self)


func _process(_delta: float) -> void:
	_rope.points = _hero.get_rope()
	_picture.scale.y = 0.5 if _hero.is_crouching() else 1.0


func _physics_process(delta: float) -> void:
	if Input.is_physical_key_pressed(KEY_R):
		if _past:
			_space.restore(_past.pop_back())
			_tick -= 1
		return
	_past.append(_space.snapshot())
	if _past.size() > HISTORY:
		_past.pop_front()
	_tick += 1

	_crusher.position.y = 160.0 + pingpong(_tick * 0.5, 40.0)
	_see_saw.rotation_degrees = pingpong(_tick * 0.25 + 20.0, 40.0) - 20.0
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		_ground.carve_circle(get_global_mouse_position(), 10.0)
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
		_ground.fill_circle(get_global_mouse_position(), 6.0, Color.SLATE_GRAY)

	if not Input.is_physical_key_pressed(KEY_X):
		_hero.unhook(true)
	elif _hero.get_rope().is_empty():
		var aim := _hero.position.direction_to(get_global_mouse_position())
		var hit := _hero.cast_ray_to(_hero.position + aim * 200.0)
		if hit:
			_hero.hook(hit.get_collider(), hit.get_position())

	var direction := Vector2(
		Input.get_axis("ui_left", "ui_right"), Input.get_axis("ui_up", "ui_down")
	)
	var jump := Input.is_action_pressed("ui_accept")
	_hero.move_by_input(direction, jump, Input.is_physical_key_pressed(KEY_SHIFT))
	_crate.velocity.y = minf(_crate.velocity.y + 900.0 * delta, 300.0)
	_crate.move_and_slide()
	if _hero.position.y > 300.0:
		_respawn()


func _on_hero_crushed(_by: Node) -> void:
	_respawn()


func _respawn() -> void:
	_hero.unhook()
	_hero.position = _start
	_hero.velocity = Vector2.ZERO
	_hero.reset_physics_interpolation()
