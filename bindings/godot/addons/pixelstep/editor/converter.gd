@tool
extends RefCounted
## Turns one CharacterBody2D of the open scene, and its scripts, into a PixelBody2D.

## Comments and strings come first, so that they are matched whole and left alone.
const WORDS := (
	r'#.*|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
	+ r"|(?:\bextends\s+)?\b(CharacterBody2D|KinematicCollision2D)\b"
)
const NEW_NAMES := {"CharacterBody2D": "PixelBody2D", "KinematicCollision2D": "PixelCollision2D"}

var _old: CharacterBody2D


func _init(character: CharacterBody2D) -> void:
	_old = character


## Why a character cannot be converted, or "".
static func refusal(character: CharacterBody2D) -> String:
	var scene := EditorInterface.get_edited_scene_root()
	if character != scene and (character.scene_file_path or character.owner != scene):
		return "%s belongs to another scene. Open that, and convert it there." % character.name
	if scene.scene_file_path.get_extension() != "tscn":
		return "Save the scene as a .tscn file first."
	if (load(scene.scene_file_path) as PackedScene).get_state().get_node_instance(0):
		return "This scene inherits from another. Open that, and convert it there."
	var script: Script = character.get_script()
	if script and (not script is GDScript or "::" in script.resource_path):
		return "Only a GDScript in a file of its own can be converted."
	return ""


## A script's text with the new classes. Only a character's own script changes what it extends.
static func retyped(source: String, is_own: bool) -> String:
	var found := RegEx.create_from_string(WORDS).search_all(source)
	found.reverse()
	for it in found:
		if it.get_string(1) and (is_own or it.get_string() == it.get_string(1)):
			var renamed: String = NEW_NAMES[it.get_string(1)]
			source = source.left(it.get_start(1)) + renamed + source.substr(it.get_end(1))
	return source


## Its script and those that that extends, from the first.
func own_scripts() -> Array[GDScript]:
	var scripts: Array[GDScript] = []
	var script: GDScript = _old.get_script()
	while script:
		scripts.push_front(script)
		script = script.get_base_script()
	return scripts


## The project's other scripts that name CharacterBody2D as a type.
func other_scripts(folder := "res://") -> Array[GDScript]:
	var scripts: Array[GDScript] = []
	if folder == "res://addons" or FileAccess.file_exists(folder.path_join(".gdignore")):
		return scripts
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var source := FileAccess.get_file_as_string(folder.path_join(file))
			if retyped(source, false).count("PixelBody2D") > source.count("PixelBody2D"):
				var script: GDScript = load(folder.path_join(file))
				if script not in own_scripts():
					scripts.append(script)
	for inner in DirAccess.get_directories_at(folder):
		scripts.append_array(other_scripts(folder.path_join(inner)))
	return scripts


func commit(history: EditorUndoRedoManager, others: Array) -> void:
	var before := {}
	var after := {}
	for script: GDScript in own_scripts() + others:
		before[script] = script.source_code
		after[script] = retyped(script.source_code, script not in others)
	var scene := EditorInterface.get_edited_scene_root()
	var file := scene.scene_file_path
	var path := scene.get_path_to(_old)
	# It goes in the global history, which a scene's reload does not clear.
	history.create_action("Convert to PixelBody2D")
	history.add_do_method(self, "change", file, path, "PixelBody2D", after)
	history.add_undo_method(self, "change", file, path, "CharacterBody2D", before)
	history.commit_action()


## Gives a node a type, and some scripts new texts. A plugin cannot replace a scene's root node, so
## this saves the scene, changes the one word in its file, and opens it again.
func change(file: String, path: NodePath, type: String, sources: Dictionary) -> void:
	await Engine.get_main_loop().process_frame
	EditorInterface.open_scene_from_path(file)
	var scene := EditorInterface.get_edited_scene_root()
	var node := scene.get_node_or_null(path) if scene and scene.scene_file_path == file else null
	if not node:
		push_error("pixelstep: %s no longer has the node %s" % [file, path])
		return
	EditorInterface.save_scene_as(file, false)
	var heading := '[node name="%s" type="%%s"' % node.name
	var parent := "" if node == scene else ' parent="%s"' % scene.get_path_to(node.get_parent())
	var lines := FileAccess.get_file_as_string(file).split("\n")
	var is_found := false
	for index in lines.size():
		var is_root := ' parent="' not in lines[index]
		var start := heading % node.get_class() + parent
		if lines[index].begins_with(start) and is_root == (node == scene):
			lines[index] = heading % type + parent + lines[index].substr(start.length())
			is_found = true
	var output := FileAccess.open(file, FileAccess.WRITE) if is_found else null
	if not output:
		push_error("pixelstep: could not change %s in %s" % [path, file])
		return
	output.store_string("\n".join(lines))
	output.close()
	for script: GDScript in sources:
		script.source_code = sources[script]
		ResourceSaver.save(script)
	for script: GDScript in sources:
		script.reload(true)
	EditorInterface.reload_scene_from_path(file)
