@tool
extends EditorPlugin
## Converts the character of hero.tscn, undoes that and redoes it. Run it on a copy of the project.

const Converter := preload("res://addons/pixelstep/editor/converter.gd")
const HERE := "res://tests/editor/"

var failures := 0


func _ready() -> void:
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path(HERE + "hero.tscn")
	await get_tree().create_timer(0.5).timeout
	var converter := Converter.new(EditorInterface.get_edited_scene_root())
	var others := converter.other_scripts(HERE).filter(func(it): return it != get_script())
	converter.commit(get_undo_redo(), others)
	var id := EditorUndoRedoManager.GLOBAL_HISTORY
	await verify("PixelBody2D")
	get_undo_redo().get_history_undo_redo(id).undo()
	await verify("CharacterBody2D")
	get_undo_redo().get_history_undo_redo(id).redo()
	await verify("PixelBody2D")
	print("FAILED" if failures else "passed")
	get_tree().quit(failures)


func verify(type: String) -> void:
	await get_tree().create_timer(0.5).timeout
	var packed := PackedScene.new()
	packed.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(packed, "user://saved.tscn")
	var wanted := {
		"user://saved.tscn":
		[
			'name="Hero" type="%s"' % type,
			'groups=["heroes"]',
			"floor_constant_speed = true",
			"collision_mask = 5",
			"speed = 7",
			'hero = NodePath("..")',
			'signal="renamed" from="." to="Friend"',
			'signal="renamed" from="Friend" to="."',
		],
		HERE + "hero.gd": ["extends " + type, "# A CharacterBody2D"],
		HERE + "friend.gd": ["extends CharacterBody2D", "hero: " + type],
	}
	for file in wanted:
		for text in wanted[file]:
			if text not in FileAccess.get_file_as_string(file):
				failures += 1
				print("FAILED: %s lacks %s" % [file, text])
