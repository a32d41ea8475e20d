@tool
class_name GhostlightDoor
extends Node2D
## A door, from this node's position to [member end]. While closed, it stops bodies and sight.

const COLOR := Color("8b93a0")
const THICKNESS := 10.0

## The door's id in the map.
@export var id := ""
@export var end := Vector2(64, 0):
	set(value):
		end = value
		queue_redraw()
@export var closed := false:
	set(value):
		closed = value
		_apply()

var _body: StaticBody2D
var _occluder: LightOccluder2D


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	var line := PackedVector2Array([Vector2.ZERO, end])
	_body = GhostlightLevel.barrier(line)
	_occluder = GhostlightLevel.occluder(line)
	add_child(_body)
	add_child(_occluder)
	_apply()


func _draw() -> void:
	if closed:
		draw_line(Vector2.ZERO, end, COLOR, THICKNESS)
	else:
		draw_dashed_line(Vector2.ZERO, end, Color(COLOR, 0.6), 2.0, 6.0)


## The distance to it from a global position.
func distance_to(point: Vector2) -> float:
	var local := to_local(point)
	return local.distance_to(Geometry2D.get_closest_point_to_segment(local, Vector2.ZERO, end))


func _apply() -> void:
	queue_redraw()
	if _body != null:
		var layers := GhostlightLevel.WALK_LAYER | GhostlightLevel.SIGHT_LAYER
		_body.collision_layer = layers if closed else 0
		_occluder.visible = closed
