extends CharacterBody2D
## One of the crew. It goes where it is told to, or wanders from room to room.

## Seconds for which a wanderer rests, also when a door is in its way.
const REST := 1.5

@export var color := Color.WHITE
@export var is_impostor := false

var is_ghost := false
var faces_left := false
var path := PackedVector2Array()

var _rest := 0.0

@onready var _sprite: AnimatedSprite2D = $Sprite


## Moves for one physics step. [param heading] is at most 1 long.
func walk(heading: Vector2, tuning: GhostlightTuning) -> void:
	var speed := tuning.ghost_speed if is_ghost else tuning.game_walk_speed
	collision_mask = 0 if is_ghost else GhostlightLevel.WALK_LAYER
	velocity = heading * speed * GhostlightTuning.UNIT
	move_and_slide()
	if absf(heading.x) > 0.1:
		faces_left = heading.x < 0
	var zoom: float = tuning.ghost_size * GhostlightTuning.UNIT / _sprite.get_meta("pixels_per_size")
	_sprite.scale = Vector2(-zoom if faces_left else zoom, zoom)
	_sprite.visible = not is_ghost
	# An atlas of suits names each animation by its colour, and one of a character does not.
	var action := "idle" if heading.is_zero_approx() else "walk"
	var in_suit := "%s-%s" % [name.to_lower(), action]
	_sprite.play(in_suit if _sprite.sprite_frames.has_animation(in_suit) else action)


## Walks on towards some room, for one physics step.
func wander(level: GhostlightLevel, tuning: GhostlightTuning) -> void:
	var seconds := get_physics_process_delta_time()
	var stride := tuning.game_walk_speed * GhostlightTuning.UNIT * seconds
	while not path.is_empty() and position.distance_to(path[0]) < stride:
		path.remove_at(0)
	if not path.is_empty():
		walk(position.direction_to(path[0]), tuning)
		if get_position_delta().length() < 0.05 * stride:
			path.clear()
		return
	walk(Vector2.ZERO, tuning)
	_rest += seconds
	var places := level.markers("room") + level.markers("console") + level.markers("start")
	if _rest > REST and not places.is_empty():
		_rest = 0.0
		var goal: Vector2 = places.pick_random().global_position
		path = NavigationServer2D.map_get_path(get_world_2d().navigation_map, position, goal, true)


## Goes to the nearest place where there is room to stand.
func land() -> void:
	position = NavigationServer2D.map_get_closest_point(get_world_2d().navigation_map, position)
	path.clear()
