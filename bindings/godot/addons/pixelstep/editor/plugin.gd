@tool
extends EditorPlugin
## The two items in Project > Tools. The classes work without this plugin.

const Converter := preload("converter.gd")

const CONVERT := "Convert to PixelBody2D"
const CHECK_REACH := "Check Reach of PixelBody2D"
const COLORS := {"reached": Color.GREEN, "unreached": Color.RED, "trapped": Color.ORANGE}

var _reach := {}


func _enter_tree() -> void:
	add_tool_menu_item(CONVERT, convert_selection)
	add_tool_menu_item(CHECK_REACH, check_reach)
	set_force_draw_over_forwarding_enabled()
	# An edit makes the result out of date.
	get_undo_redo().history_changed.connect(_show.bind({}))
	get_undo_redo().version_changed.connect(_show.bind({}))
	scene_changed.connect(_show.bind({}).unbind(1))


func _exit_tree() -> void:
	remove_tool_menu_item(CONVERT)
	remove_tool_menu_item(CHECK_REACH)


func convert_selection() -> void:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var refusal := "Select one CharacterBody2D."
	if selected.size() == 1 and selected[0] is CharacterBody2D:
		refusal = Converter.refusal(selected[0])
	if refusal:
		_tell(refusal)
		return
	var converter := Converter.new(selected[0])
	var dialog := ConfirmationDialog.new()
	var list := VBoxContainer.new()
	var label := Label.new()
	label.text = "%s becomes a PixelBody2D, and its scene is saved." % selected[0].name
	list.add_child(label)
	for script in converter.own_scripts():
		label.text += "\n%s is changed and saved." % script.resource_path
	# Only the user knows which character another script means.
	var boxes := {}
	for script in converter.other_scripts():
		var box := CheckBox.new()
		box.text = "Retype the variables in %s" % script.resource_path
		box.button_pressed = true
		list.add_child(box)
		boxes[script] = box
	dialog.title = CONVERT
	dialog.add_child(list)
	dialog.confirmed.connect(
		func() -> void:
			var is_ticked := func(script: GDScript) -> bool: return boxes[script].button_pressed
			converter.commit(get_undo_redo(), boxes.keys().filter(is_ticked))
	)
	_pop_up(dialog)


func check_reach() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	var heroes := EditorInterface.get_selection().get_selected_nodes()
	if heroes.size() != 1 or not heroes[0] is PixelBody2D:
		_tell("Select one PixelBody2D.")
		return
	_show((heroes[0] as PixelBody2D).check_reach(scene))
	if _reach.is_empty():
		_tell("The check failed. The Output panel says why.")
	elif not _reach.complete:
		_tell("The search gave up, so some of the red ground may be within reach.")


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	var to_screen := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	for kind: String in COLORS:
		for strip: Rect2 in _reach.get(kind, []):
			overlay.draw_rect((to_screen * strip).grow(1.0), COLORS[kind])


func _show(reach: Dictionary) -> void:
	_reach = reach
	update_overlays()


func _tell(text: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.title = "pixelstep"
	dialog.dialog_text = text
	_pop_up(dialog)


func _pop_up(dialog: AcceptDialog) -> void:
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)
