class_name GhostlightGhost
extends Sprite2D
## Draws its texture, a character that faces right, as a ghost with the tuned look.
##
## It sets its own scale, so that the character is [member GhostlightTuning.ghost_size] units large.

const SHADER := preload("ghost.gdshader")
## From the character's top to its feet, and from its middle to its feet, as shares of its size.
const HEIGHT := 1.3
const FEET := 0.6
const TRAIL_COPIES := 12

@export var tuning: GhostlightTuning
## The pixel of the texture on which the character stands. By default, the middle of its lower edge.
@export var feet := Vector2(-1, -1)
## The row of the texture at which the tail begins. By default, four fifths of the way down.
@export var hem := -1.0
@export var is_pixel_art := false
## Without an outline of its own, the character takes the rim's light line inside its edge.
@export var has_outline := true
## For each drip of the tail, from 0 to 1: how long it is, and how far ahead it swings.
## Any that are left out are random.
@export var drips := PackedVector2Array()
@export var faces_left := false

## The seconds that it has been drawn for.
var clock := 0.0

var _look := ShaderMaterial.new()
var _texels_per_size := 1.0
var _trail: Array[Sprite2D] = []
# Where it has been, the latest last, with the clock as z.
var _places: Array[Vector3] = []


func _ready() -> void:
	_look.shader = SHADER
	material = _look
	set_character(texture)
	_process(0.0)


func _process(delta: float) -> void:
	clock += delta
	_look.set_shader_parameter("clock", clock)
	for key: String in GhostlightTuning.SHADER_KEYS:
		_look.set_shader_parameter(key, tuning.get("ghost_" + key))
	var zoom := tuning.ghost_size * GhostlightTuning.UNIT / _texels_per_size
	scale = Vector2(-zoom if faces_left else zoom, zoom)
	_lay_trail()


## Makes the ghost from another picture, by the present [member feet] and [member hem].
func set_character(picture: Texture2D) -> void:
	if picture == null:
		return
	# A copy, since the shader must not see the neighbours of a frame in an atlas.
	var image := picture.get_image()
	image.decompress()
	texture = ImageTexture.create_from_image(image)
	var drawn := Rect2(image.get_used_rect())
	var stand := feet if feet.y >= 0 else Vector2(drawn.get_center().x, drawn.end.y).round()
	_texels_per_size = maxf(stand.y - drawn.position.y, 1.0) / HEIGHT
	centered = false
	offset = Vector2(0, FEET * _texels_per_size) - stand
	var hem_row := roundi(hem if hem >= 0 else stand.y - 0.24 * _texels_per_size)
	_measure_hem(image, clampi(hem_row, 1, image.get_height()), stand, int(drawn.position.y))

	var all_drips := drips.duplicate()
	while all_drips.size() < 8:
		all_drips.append(Vector2(randf(), randf()))
	_look.set_shader_parameter("picture", texture)
	_look.set_shader_parameter("drips", all_drips)
	_look.set_shader_parameter("feet", stand)
	_look.set_shader_parameter("texels_per_size", _texels_per_size)
	_look.set_shader_parameter("is_pixel_art", is_pixel_art)
	_look.set_shader_parameter("has_outline", has_outline)
	# The shader draws past the texture, so the ghost must not be culled by that.
	var reach := Rect2(offset, image.get_size()).grow(5.0 * _texels_per_size)
	RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), true, reach)
	for copy: Sprite2D in _trail:
		copy.queue_free()
	_trail.clear()


# Finds where the tail hangs, and its colour, in which an outline counts for little.
func _measure_hem(image: Image, row: int, stand: Vector2, top: int) -> void:
	var span := Vector2(image.get_width(), 0)
	var sum := Color(0, 0, 0, 0)
	for y: int in range(top + int((row - 1 - top) * 0.75), row):
		for x: int in image.get_width():
			var color := image.get_pixel(x, y)
			if color.a >= 0.5:
				sum += Color(color, 1.0) * (color.v * color.v + 1e-5)
				if y == row - 1:
					span = Vector2(minf(span.x, x), x + 1)
	if span.x > span.y:
		span = Vector2(0, image.get_width())
	_look.set_shader_parameter("hem", FEET + (row - stand.y) / _texels_per_size)
	_look.set_shader_parameter("hem_span", (span - Vector2(stand.x, stand.x)) / _texels_per_size)
	_look.set_shader_parameter("tail_color", sum / maxf(sum.a, 1e-9))


# The trail is fainter copies of the ghost, where it has been.
func _lay_trail() -> void:
	if not is_visible_in_tree():
		_places.clear()
	_places.append(Vector3(global_position.x, global_position.y, clock))
	while _places.size() > 1 and _places[0].z <= clock - tuning.ghost_trail:
		_places.pop_front()
	while tuning.ghost_trail > 0.0 and _trail.size() < TRAIL_COPIES:
		_trail.append(_new_copy())
	var nearer := global_position
	for index: int in _trail.size():
		var age := (index + 1.0) / (TRAIL_COPIES + 1.0)
		var then := _places[int((_places.size() - 1) * (1.0 - age))]
		var at := Vector2(then.x, then.y)
		# Copies that lie on each other would add up, so a ghost that stands still has none.
		var apart := at.distance_to(nearer) / (0.3 * tuning.ghost_size * GhostlightTuning.UNIT)
		nearer = at
		_trail[index].global_position = at
		_trail[index].self_modulate.a = 0.3 * (1.0 - age) * minf(apart, 1.0)
		_trail[index].visible = apart > 0.0


func _new_copy() -> Sprite2D:
	var copy := Sprite2D.new()
	copy.texture = texture
	copy.centered = false
	copy.offset = offset
	copy.use_parent_material = true
	copy.show_behind_parent = true
	add_child(copy)
	return copy
