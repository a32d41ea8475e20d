class_name GhostlightLevel
extends Node2D
## The root of an exported map. Its children are ordinary nodes, and can be edited.

## The map was replaced by [method rebuild].
signal rebuilt

## The physics layers, as bits, of what stops walking and of what stops sight.
const WALK_LAYER := 1
const SIGHT_LAYER := 1 << 15
const EDGE_COLOR := Color(0.84, 0.86, 0.9, 0.4)
const UNSHADED := preload("unshaded.tres")


func _ready() -> void:
	_block_sight()


## A body that is the [param lines], given as pairs of ends.
static func barrier(lines: PackedVector2Array) -> StaticBody2D:
	var shape := ConcavePolygonShape2D.new()
	shape.segments = lines
	var collider := CollisionShape2D.new()
	collider.shape = shape
	var body := StaticBody2D.new()
	body.add_child(collider)
	return body


## A node that casts the shadow of an outline, or of a line if it has two points.
static func occluder(outline: PackedVector2Array) -> LightOccluder2D:
	var node := LightOccluder2D.new()
	node.occluder = OccluderPolygon2D.new()
	node.occluder.closed = outline.size() > 2
	node.occluder.polygon = outline
	return node


## Whether no wall and no closed door is between two global positions.
func sees(from: Vector2, to: Vector2) -> bool:
	var ray := PhysicsRayQueryParameters2D.create(from, to, SIGHT_LAYER)
	return get_world_2d().direct_space_state.intersect_ray(ray).is_empty()


func doors() -> Array[GhostlightDoor]:
	var found: Array[GhostlightDoor] = []
	found.assign($Doors.get_children().filter(func(n: Node) -> bool: return n is GhostlightDoor))
	return found


## The markers of a kind: "room", "console", "vent", "button" or "start".
func markers(kind: String) -> Array[GhostlightMarker]:
	var found: Array[GhostlightMarker] = []
	for node: Node in $Markers.get_children():
		if node is GhostlightMarker and node.kind == kind:
			found.append(node)
	return found


## Replaces the map by the one in a message of [signal Ghostlight.map_edited], until the game ends.
func rebuild(message: Dictionary) -> void:
	var shapes: Dictionary = message["shapes"]
	var closed := {}
	for door: GhostlightDoor in doors():
		closed[door.id] = door.closed
	_refill($Floors, shapes["floors"].map(_patch))
	_refill($Walls, shapes["walls"].map(_patch))
	_refill($Edges, shapes["occluders"].map(_edge))
	_refill($Colliders, shapes["colliders"].map(_collider))
	_refill($Occluders, shapes["occluders"].map(_points).map(occluder))
	_refill($Markers, shapes["markers"].map(_marker))
	_refill($Doors, shapes["doors"].map(_door.bind(closed)))
	var mesh := NavigationPolygon.new()
	mesh.vertices = _points(shapes["navigation"]["vertices"])
	for triangle: Array in shapes["navigation"]["triangles"]:
		mesh.add_polygon(PackedInt32Array(triangle))
	$Navigation.navigation_polygon = mesh
	_block_sight()
	rebuilt.emit()


# Rays are stopped by the very outlines that cast the shadows, also once those are edited.
func _block_sight() -> void:
	for node: Node in $Occluders.get_children():
		if node is LightOccluder2D and node.occluder != null:
			var outline: PackedVector2Array = node.occluder.polygon
			var lines := PackedVector2Array()
			for index: int in range(0 if node.occluder.closed else 1, outline.size()):
				lines.append_array([outline[index - 1], outline[index]])
			var body := barrier(lines)
			body.collision_layer = SIGHT_LAYER
			node.add_child(body)


func _refill(parent: Node, children: Array) -> void:
	for old: Node in parent.get_children():
		parent.remove_child(old)
		old.queue_free()
	for child: Node in children:
		parent.add_child(child)


func _point(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1]) * GhostlightTuning.UNIT


func _points(pairs: Array) -> PackedVector2Array:
	return PackedVector2Array(pairs.map(_point))


func _patch(shape: Dictionary) -> Polygon2D:
	var node := Polygon2D.new()
	node.polygon = _points(shape["outline"])
	node.color = Color(Color.html(shape["color"]), shape["opacity"])
	return node


func _edge(outline: Array) -> Line2D:
	var node := Line2D.new()
	node.points = _points(outline)
	node.closed = true
	node.width = 1.0
	node.default_color = EDGE_COLOR
	node.material = UNSHADED
	return node


func _collider(outline: Array) -> CollisionPolygon2D:
	var node := CollisionPolygon2D.new()
	node.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	node.polygon = _points(outline)
	return node


func _marker(place: Dictionary) -> GhostlightMarker:
	var node := GhostlightMarker.new()
	node.position = _point(place["at"])
	node.kind = place["kind"]
	node.title = place["name"]
	return node


func _door(line: Dictionary, closed: Dictionary) -> GhostlightDoor:
	var node := GhostlightDoor.new()
	node.id = line["id"]
	node.position = _point(line["from"])
	node.end = _point(line["to"]) - node.position
	node.closed = closed.get(node.id, false)
	return node
