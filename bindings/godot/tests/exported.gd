extends Node
## An autoload of the exported demo. It runs the hero over the hill, into the crate.


func _ready() -> void:
	Input.action_press("ui_right")
	for tick in 150:
		await get_tree().physics_frame
	var crate: PixelBody2D = get_tree().current_scene.get_node("Crate")
	var is_pushed := crate.position.x > 230 and crate.is_on_floor()
	print("passed" if is_pushed and OS.has_feature("template") else "FAILED")
	get_tree().quit()
