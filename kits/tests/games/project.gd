extends SceneTree
## Drives an exported project by its keys, and prints what came of it: -s project.gd -- PLAN.json

var _game: Node2D
var _plan: Dictionary


func _initialize() -> void:
	_plan = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	_game = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(_game)
	await _frames(10)
	var results := []
	for step: Array in _plan["steps"]:
		results.append(await callv("_" + step[0], step.slice(1)))
	print("RESULT ", JSON.stringify(results))
	_game.free()
	quit()


func _frames(count: int) -> void:
	for _frame: int in count:
		await physics_frame


func _pair(at: Vector2) -> Array:
	return [at.x / GhostlightTuning.UNIT, at.y / GhostlightTuning.UNIT]


## Holds a key, and gives where the player then is.
func _hold(key: String, seconds: float) -> Array:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = OS.find_keycode_from_string(key)
		event.pressed = is_down
		Input.parse_input_event(event)
		await _frames(int(seconds * 60) + 2 if is_down else 2)
	return _pair(_game.player.position)


func _place(x: float, y: float) -> void:
	_game.player.position = Vector2(x, y) * GhostlightTuning.UNIT
	await _frames(2)


## Holds another of the crew at a place, and gives whether it is drawn.
func _shows(x: float, y: float) -> bool:
	var other: Node2D = _game.get_node("Crew").get_child(1)
	for _frame: int in 3:
		other.position = Vector2(x, y) * GhostlightTuning.UNIT
		await _frames(1)
	return other.visible


func _rooms() -> Array:
	var rooms: Array = _game.get_node("Map").markers("room")
	return rooms.map(func(room: GhostlightMarker) -> Array: return [room.title, _pair(room.position)])


func _path(from: Array, to: Array) -> Array:
	var ends := [from, to].map(func(at: Array) -> Vector2: return Vector2(at[0], at[1]) * 32.0)
	var map := _game.get_world_2d().navigation_map
	while NavigationServer2D.map_get_closest_point_owner(map, ends[0]) == RID():
		await _frames(1)
	return Array(NavigationServer2D.map_get_path(map, ends[0], ends[1], true)).map(_pair)


## Waits until a tunable has a value.
func _expect(key: String, value: float) -> void:
	while _game.tuning.get(key.replace(".", "_")) != value:
		OS.delay_msec(5)
		await _frames(1)


## Saves what the player sees of the empty ship, at 60 pixels to a unit.
func _picture(file: String, fog: float, is_impostor: bool) -> void:
	_game.tuning.vision_player_fog = fog
	_game.player.is_impostor = is_impostor
	_game.get_node("Hud").hide()
	_game.get_node("Crew/Red/Camera").zoom = Vector2.ONE * 60.0 / GhostlightTuning.UNIT
	for walker: Node2D in _game.get_node("Crew").get_children():
		walker.get_node("Sprite").modulate.a = 0.0
	await _frames(3)
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(file)


## Saves the ghost over a colour, in a frame like one of an atlas.
func _ghost(file: String, frame: Dictionary, time: float, ground: String) -> void:
	var view := SubViewport.new()
	view.size = Vector2i(frame["width"], frame["height"])
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var floor_color := ColorRect.new()
	floor_color.color = Color(ground)
	floor_color.size = view.size
	view.add_child(floor_color)
	var ghost: GhostlightGhost = load("res://ship/ghost.tscn").instantiate()
	ghost.tuning = ghost.tuning.duplicate()
	ghost.tuning.ghost_size = frame["scale"] / GhostlightTuning.UNIT
	ghost.position = Vector2(frame["x"], frame["y"])
	ghost.clock = time
	ghost.process_mode = Node.PROCESS_MODE_DISABLED
	view.add_child(ghost)
	root.add_child(view)
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(file)
	view.free()
