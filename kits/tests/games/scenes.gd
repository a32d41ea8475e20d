extends SceneTree
## The scenes that test_clients.py describes: godot -s scenes.gd -- SCENE PORT

var sight := 160.0
var lives := 3
var debug: Ghostlight


func _initialize() -> void:
	Engine.max_fps = 100
	var arguments := OS.get_cmdline_user_args()
	var port := int(arguments[1])
	debug = Ghostlight.new(
		{"name": "Test", "scale": 32, "steps": true, "takes_maps": true, "port": port}
	)
	root.add_child(debug)
	debug.bind("vision.crew_radius", self, "sight")
	debug.bind("my.lives", self, "lives", {"range": [0, 9], "help": "The game ends at 0."})
	debug.map_edited.connect(_on_map_edited)
	await call(arguments[0])
	print("done")
	# Without `close`, since quitting must be enough.
	quit()


func short() -> void:
	debug.frame(0, [{"id": &"a", "at": Vector2(1088, 256)}], {"task_bar": 0.5})
	var lost := {"id": "a", "at": Vector2(NAN, 0), "values": {"speed": INF, "fuel": 2}}
	debug.frame(
		0.5, [lost, {"id": "b", "at": Vector2i(1120, 256), "sees": PackedStringArray(["a"])}]
	)
	debug.frame(NAN)
	debug.frame(0.5, [{"id": "a", "thought": "x".repeat(17 << 20)}])
	debug.event(0.5, "kill", {"killer": "a", "victim": "b"})


func rematch() -> void:
	debug.frame(9, [{"id": "a", "at": Vector2(1088, 256)}])
	debug.new_game({"name": "Second"})
	debug.frame(0, [{"id": "b", "at": Vector2(1120, 256)}])


func tuned() -> void:
	# The client must work on in a paused tree.
	paused = true
	debug.frame(
		0, [{"id": "b", "at": Vector2(1120, 256), "values": {"fuel": 2}}], {"task_bar": 0.5}
	)
	debug.frame(0, [{"id": "b", "values": {"ammo": 5}}])
	var count := 0
	var last_sight := sight
	while lives > 0:
		count += 1
		if debug.should_run():
			debug.frame(count / 100.0, [{"id": "a", "at": Vector2(1088, 256), "radius": sight}])
		if last_sight != sight:
			last_sight = sight
			print("sight %d" % sight)
		await process_frame


func flood() -> void:
	var thought := "x".repeat(100_000)
	for count in 600:
		var world := {"task_bar": 0.5} if count == 300 else {}
		debug.frame(count, [{"id": "a", "thought": thought}], world)
		if count % 20 == 0:
			await process_frame
	print("flooded")
	while lives > 0:
		await process_frame


## Not a shared scene: what only Godot has.
func colors() -> void:
	var light := PointLight2D.new()
	root.add_child(light)
	debug.bind("ghost.tint", light, "color")
	debug.new_game({"players": [{"id": "a", "color": Color.RED}]})
	debug.frame(0, [{"id": "a", "path": PackedVector2Array([Vector2(1, 2)])}])
	while light.color == Color.WHITE:
		await process_frame
	print(light.color.to_html(false))


func _on_map_edited(message: Dictionary) -> void:
	print("segments %d" % message["sight_segments"].size())
