class_name GhostlightSight
extends Node2D
## What a player sees: the scene is dark but for a light here, which walls block.
##
## It adds a [CanvasModulate], so a scene has only one. Give whatever must ignore the
## dark a material whose light mode is unshaded.

const TEXTURE_SIDE := 512

@export var tuning: GhostlightTuning
@export var is_impostor := false
## Whether the lights are sabotaged, which shortens the crew's sight.
@export var lights_out := false
## Ghosts see the whole ship.
@export var sees_everything := false

var _light := PointLight2D.new()
var _darkness := CanvasModulate.new()
var _fade := Gradient.new()


func _ready() -> void:
	var disc := GradientTexture2D.new()
	disc.width = TEXTURE_SIDE
	disc.height = TEXTURE_SIDE
	disc.fill = GradientTexture2D.FILL_RADIAL
	disc.fill_from = Vector2(0.5, 0.5)
	disc.fill_to = Vector2(1.0, 0.5)
	disc.gradient = _fade
	_light.texture = disc
	_light.shadow_enabled = true
	add_child(_light)
	add_child(_darkness)
	_process(0.0)


func _process(_delta: float) -> void:
	var fog := 0.0 if sees_everything else tuning.vision_player_fog
	var reach := tuning.sight_radius(is_impostor, lights_out) * GhostlightTuning.UNIT
	# The light adds back what the fog takes away.
	_darkness.color = Color(1.0 - fog, 1.0 - fog, 1.0 - fog)
	_light.energy = fog
	_light.texture_scale = maxf(2.0 * reach, 1.0) / TEXTURE_SIDE
	_shape_fade()


func _shape_fade() -> void:
	# No two stops may be on one spot, where their order would be lost.
	var knee := clampf(tuning.vision_fade_knee, 0.002, 0.997)
	var start := clampf(tuning.vision_fade_start, 0.001, knee - 0.001)
	var offsets := PackedFloat32Array([0.0, start, knee, 0.998])
	var at_knee := Color.BLACK.lerp(Color.WHITE, tuning.vision_knee_alpha)
	var colors := PackedColorArray([Color.WHITE, Color.WHITE, at_knee, Color.BLACK])
	# Setting either draws the texture again.
	if _fade.offsets != offsets or _fade.colors != colors:
		_fade.offsets = offsets
		_fade.colors = colors
