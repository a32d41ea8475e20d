@tool
class_name GhostlightMarker
extends Marker2D
## A named place of the map, with a plain sign until you give it art.

const FONT_SIZE := 14

@export_enum("room", "console", "vent", "button", "start") var kind := "room"
## Its name as the map has it. The node's own name lacks any character that Godot forbids there.
@export var title := ""


func _draw() -> void:
	match kind:
		"room":
			var font := ThemeDB.fallback_font
			var left := HORIZONTAL_ALIGNMENT_LEFT
			var width := font.get_string_size(title, left, -1, FONT_SIZE).x
			draw_string(font, Vector2(-width / 2, -40), title, left, -1, FONT_SIZE, Color(1, 1, 1, 0.7))
		"console":
			draw_rect(Rect2(-8, -6, 16, 12), Color("22262c"))
			draw_rect(Rect2(-6, -4, 12, 8), Color("f2d649"))
		"vent":
			draw_rect(Rect2(-13, -9, 26, 18), Color("22262c"))
			for bar: int in 3:
				draw_rect(Rect2(-10, -6 + 4.5 * bar, 20, 3), Color("7d858f"))
		"button":
			draw_circle(Vector2.ZERO, 11.0, Color("22262c"))
			draw_circle(Vector2.ZERO, 8.0, Color("e01010"))
