extends Node2D
## A small game on the exported ship: walk, see, haunt, and report it all to Ghostlight.

const Walker := preload("walker.gd")
const MAP := preload("res://ship/map.json")
## How near to a door a player must be to work it, and how near is in its way, in pixels.
const DOOR_REACH := 96.0
const DOORWAY := 16.0

@export var tuning: GhostlightTuning

var lights_out := false

var _crew: Array[Walker] = []
var _debug: Ghostlight
var _seconds := 0.0

@onready var player: Walker = $Crew/Red
@onready var _level: GhostlightLevel = $Map
@onready var _sight: GhostlightSight = $Crew/Red/Sight
@onready var _ghost: GhostlightGhost = $Crew/Red/Ghost


func _ready() -> void:
	_crew.assign($Crew.get_children())
	var starts := _level.markers("start")
	for index: int in mini(_crew.size(), starts.size()):
		_crew[index].position = starts[index].global_position
	if OS.is_debug_build():
		_attach()


func _physics_process(delta: float) -> void:
	if _debug != null and not _debug.should_run():
		return
	_seconds += delta
	player.walk(_heading(), tuning)
	for other: Walker in _crew.slice(1):
		other.wander(_level, tuning)
		other.visible = sees(player, other)
	_sight.is_impostor = player.is_impostor
	_sight.lights_out = lights_out
	_sight.sees_everything = player.is_ghost
	_ghost.visible = player.is_ghost
	_ghost.faces_left = player.faces_left
	if _debug != null:
		_report()


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_L:
			lights_out = not lights_out
		KEY_I:
			player.is_impostor = not player.is_impostor
		KEY_E:
			_work_nearest_door()
		KEY_G:
			player.is_ghost = not player.is_ghost
			if not player.is_ghost:
				player.land()


## Whether one of the crew sees another. Ghosts see everyone, and are seen by no one alive.
func sees(viewer: Walker, other: Walker) -> bool:
	if viewer.is_ghost or other.is_ghost:
		return viewer.is_ghost
	var radius := tuning.sight_radius(viewer.is_impostor, lights_out) * GhostlightTuning.UNIT
	var is_near := viewer.position.distance_to(other.position) <= radius
	return is_near and _level.sees(viewer.position, other.position)


func _heading() -> Vector2:
	var held := func(key: Key) -> float: return float(Input.is_physical_key_pressed(key))
	var letters := Vector2(held.call(KEY_D) - held.call(KEY_A), held.call(KEY_S) - held.call(KEY_W))
	return (letters + Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")).limit_length()


func _work_nearest_door() -> void:
	var nearest: GhostlightDoor = null
	var distance := DOOR_REACH
	for door: GhostlightDoor in _level.doors():
		if door.distance_to(player.position) < distance:
			nearest = door
			distance = door.distance_to(player.position)
	if nearest == null:
		return
	var is_in_the_way := func(walker: Walker) -> bool:
		return not walker.is_ghost and nearest.distance_to(walker.position) < DOORWAY
	nearest.closed = not nearest.closed and not _crew.any(is_in_the_way)


# Another port than the usual one is given after "--" on the command line: --port=7374.
func _attach() -> void:
	var options := {"name": ProjectSettings.get_setting("application/config/name"), "map": MAP.data}
	options.merge({"steps": true, "takes_maps": true})
	options["players"] = _crew.map(
		func(walker: Walker) -> Dictionary:
			return {"id": walker.name, "name": walker.name, "color": walker.color}
	)
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--port="):
			options["port"] = argument.trim_prefix("--port=").to_int()
	_debug = Ghostlight.new(options)
	add_child(_debug)
	tuning.bind_to(_debug)
	_debug.map_edited.connect(_take_map)


func _take_map(message: Dictionary) -> void:
	_level.rebuild(message)
	# A new wall may stand on someone. Godot takes a few frames to know the new floor.
	await NavigationServer2D.map_changed
	for walker: Walker in _crew:
		if not walker.is_ghost:
			walker.land()


# Places go out in map units, which the tuning's lengths are in too.
func _report() -> void:
	var players := []
	for walker: Walker in _crew:
		var seen := _crew.filter(func(other: Walker) -> bool: return sees(walker, other))
		seen.erase(walker)
		var report := {"id": walker.name, "at": walker.position / GhostlightTuning.UNIT}
		report["state"] = "ghost" if walker.is_ghost else "alive"
		report["role"] = "impostor" if walker.is_impostor else "crew"
		report["sees"] = seen.map(func(other: Walker) -> StringName: return other.name)
		players.append(report)
	var world := {"closed": [], "sabotage": null}
	if lights_out:
		world["sabotage"] = "lights"
	for door: GhostlightDoor in _level.doors():
		if door.closed:
			world["closed"].append(door.id)
	_debug.frame(_seconds, players, world)
