class_name GhostlightTuning
extends Resource
## The values that were tuned in Ghostlight. Lengths are in map units.
##
## A property's name is its key with an underscore for the dot. Those that this folder's nodes
## do not read are there for your own rules.

## Pixels to a map unit.
const UNIT := 32.0
## The ghost's tunables that are uniforms of its shader.
const SHADER_KEYS: Array[String] = [
	"hover_amplitude",
	"hover_frequency",
	"hover_offset",
	"base_alpha",
	"alpha_amplitude",
	"alpha_frequency",
	"tendrils",
	"tail_length",
	"length_variation",
	"wave_amplitude",
	"wave_frequency",
	"phase_offset",
	"tip_alpha",
	"glow_alpha",
	"rim_width",
	"tint",
	"tint_strength",
	"saturation",
]
## The other keys that this folder's nodes and the demo obey.
const OTHER_KEYS: Array[String] = [
	"vision.crew_radius",
	"vision.impostor_radius",
	"vision.lights_factor",
	"vision.fade_start",
	"vision.fade_knee",
	"vision.knee_alpha",
	"vision.player_fog",
	"game.walk_speed",
	"ghost.size",
	"ghost.speed",
	"ghost.trail",
]

@export_group("Vision", "vision_")
## How far a crewmate sees.
@export_range(0.5, 30.0, 0.001, "suffix:units") var vision_crew_radius := 5.0
## How far an impostor sees.
@export_range(0.5, 30.0, 0.001, "suffix:units") var vision_impostor_radius := 7.0
## The share of the crew's radius that is left while the lights are out.
@export_range(0.0, 1.0, 0.001, "suffix:×") var vision_lights_factor := 0.25
## The share of the radius that is drawn at full brightness.
@export_range(0.0, 1.0, 0.001, "suffix:×") var vision_fade_start := 0.7
## The share of the radius at which the fade bends, and gets steeper.
@export_range(0.0, 1.0, 0.001, "suffix:×") var vision_fade_knee := 0.9
## The brightness where the fade bends.
@export_range(0.0, 1.0, 0.001) var vision_knee_alpha := 0.5
## How strongly the spectator's view dims what no living player sees.
@export_range(0.0, 1.0, 0.001) var vision_spectator_fog := 0.5
## How strongly a player's own view darkens what that player cannot see.
@export_range(0.0, 1.0, 0.001) var vision_player_fog := 1.0
## The extra darkness of a wall's shadow close to the eye.
@export_range(0.0, 1.0, 0.001) var vision_shadow_alpha := 0.35
## What the fog is drawn from: the exact polygon or the fan of rays. Agents always see exactly.
@export_enum("exact", "sampled") var vision_method := "exact"
## The angle between the sampled fan's rays.
@export_range(0.25, 45.0, 0.001, "suffix:°") var vision_ray_step := 2.0
## How far to each side of a corner the fan casts extra rays. At 0 it casts none.
@export_range(0.0, 5.0, 0.001, "suffix:°") var vision_corner_offset := 0.5

@export_group("Ghost", "ghost_")
## The body size of ghosts and of the living. Every ratio of a ghost scales by it.
@export_range(0.3, 3.0, 0.001, "suffix:units") var ghost_size := 0.8
## How far a ghost bobs up and down, as a share of its size.
@export_range(0.0, 0.5, 0.001, "suffix:×") var ghost_hover_amplitude := 0.08
## How often a ghost bobs.
@export_range(0.0, 5.0, 0.001, "suffix:Hz") var ghost_hover_frequency := 1.2
## A ghost's mean height above the floor, as a share of its size.
@export_range(0.0, 1.0, 0.001, "suffix:×") var ghost_hover_offset := 0.15
## A ghost's mean opacity.
@export_range(0.0, 1.0, 0.001) var ghost_base_alpha := 0.5
## How far the opacity swings to either side of its mean.
@export_range(0.0, 0.5, 0.001) var ghost_alpha_amplitude := 0.05
## How often the opacity pulses.
@export_range(0.0, 5.0, 0.001, "suffix:Hz") var ghost_alpha_frequency := 0.7
## The number of drips, or tendrils, in the tail.
@export_range(1, 8, 1) var ghost_tendrils := 4
## The tail's mean length, as a share of the size.
@export_range(0.1, 2.0, 0.001, "suffix:×") var ghost_tail_length := 0.6
## The spread between the shortest and the longest drip that a player can get.
@export_range(0.0, 1.0, 0.001, "suffix:×") var ghost_length_variation := 0.25
## How far the tail's tips swing, as a share of the body's width.
@export_range(0.0, 0.5, 0.001, "suffix:×") var ghost_wave_amplitude := 0.12
## How often the tail swings.
@export_range(0.0, 5.0, 0.001, "suffix:Hz") var ghost_wave_frequency := 1.8
## How far each drip of the tail swings ahead of its neighbour.
@export_range(0.0, 360.0, 0.001, "suffix:°") var ghost_phase_offset := 90.0
## The opacity at the tail's tips, as a share of the body's.
@export_range(0.0, 1.0, 0.001, "suffix:×") var ghost_tip_alpha := 0.3
## The opacity of the glow, as a share of the body's.
@export_range(0.0, 1.0, 0.001, "suffix:×") var ghost_glow_alpha := 0.3
## The width of each line of the rim, a light one inside a dark one, as a share of the size. At 0
## there is none.
@export_range(0.0, 0.1, 0.001, "suffix:×") var ghost_rim_width := 0.035
## The colour that a ghost is tinted with, once the tint has some strength.
@export_color_no_alpha var ghost_tint := Color(1, 1, 1, 1)
## How much of a ghost's own colour the tint replaces.
@export_range(0.0, 1.0, 0.001) var ghost_tint_strength := 0.0
## How colourful a ghost is. At 0 it is grey.
@export_range(0.0, 2.0, 0.001, "suffix:×") var ghost_saturation := 1.0
## How long a moving ghost leaves a trail behind it. At 0 there is none.
@export_range(0.0, 2.0, 0.001, "suffix:s") var ghost_trail := 0.0
## How fast a ghost drifts.
@export_range(0.5, 12.0, 0.001, "suffix:units/s") var ghost_speed := 4.0

@export_group("Game", "game_")
## The number of players.
@export_range(4, 15, 1) var game_players := 8
## How many of the players are impostors. They must be fewer than the crew.
@export_range(1, 3, 1) var game_impostors := 2
## How fast the living walk.
@export_range(0.5, 12.0, 0.001, "suffix:units/s") var game_walk_speed := 4.0
## When a game that nobody has won ends.
@export_range(10.0, 1200.0, 0.001, "suffix:s") var game_time_limit := 1200.0

@export_group("Tasks", "tasks_")
## Tasks that every player shares.
@export_range(0, 3, 1) var tasks_common := 1
## Long tasks for each player.
@export_range(0, 5, 1) var tasks_long := 1
## Short tasks for each player.
@export_range(1, 8, 1) var tasks_short := 2
## How close a player comes to use a console.
@export_range(0.5, 5.0, 0.001, "suffix:units") var tasks_reach := 1.5
## Scales the time that the map gives each stage of a task.
@export_range(0.1, 5.0, 0.001, "suffix:×") var tasks_duration_factor := 1.0
## Whether a visual task shows onlookers that its player is crew.
@export var tasks_visual := true
## When players are shown how far the crew's tasks have got. The spectator always is.
@export_enum("always", "meetings", "never") var tasks_bar_updates := "always"

@export_group("Kills", "kill_")
## How close an impostor comes to kill.
@export_range(0.5, 6.0, 0.001, "suffix:units") var kill_range := 1.8
## The wait after a kill or a meeting. It pauses in a vent.
@export_range(0.0, 120.0, 0.001, "suffix:s") var kill_cooldown := 18.0
## The wait at the start of a game.
@export_range(0.0, 120.0, 0.001, "suffix:s") var kill_first_cooldown := 10.0
## With so many players in kill range of the victim, or one fewer in the dark, onlookers cannot tell
## who struck. At 0 they always can.
@export_range(0, 15, 1) var kill_crowd := 3

@export_group("Meetings", "meeting_")
## How close a player comes to report a body.
@export_range(0.5, 10.0, 0.001, "suffix:units") var meeting_report_range := 2.5
## How many times each player may press the emergency button.
@export_range(0, 9, 1) var meeting_button_uses := 1
## How long the button is locked at the start and after a meeting.
@export_range(0.0, 60.0, 0.001, "suffix:s") var meeting_button_cooldown := 15.0
## How long players talk before they vote.
@export_range(0.0, 120.0, 0.001, "suffix:s") var meeting_discussion := 15.0
## The longest that voting lasts. It ends once everyone has voted.
@export_range(1.0, 300.0, 0.001, "suffix:s") var meeting_voting := 120.0
## How long the result is shown before play goes on.
@export_range(0.0, 10.0, 0.001, "suffix:s") var meeting_verdict := 3.0
## Whether everyone learns an ejected player's role.
@export var meeting_reveal_roles := true
## Whether players learn only the counts, and not who voted for whom.
@export var meeting_anonymous_votes := false

@export_group("Sabotage", "sabotage_")
## The wait after a sabotage ends. It pauses in meetings.
@export_range(0.0, 300.0, 0.001, "suffix:s") var sabotage_cooldown := 30.0
## The wait at the start of a game.
@export_range(0.0, 300.0, 0.001, "suffix:s") var sabotage_first_cooldown := 10.0
## How long the crew has to stop a meltdown.
@export_range(5.0, 120.0, 0.001, "suffix:s") var sabotage_reactor_time := 30.0
## How long the crew has to restore the oxygen.
@export_range(5.0, 120.0, 0.001, "suffix:s") var sabotage_oxygen_time := 30.0
## How long a keypad, the lights or the radio takes to fix.
@export_range(0.1, 20.0, 0.001, "suffix:s") var sabotage_repair_time := 3.0
## Whether a sabotage and a locked room can be had at the same time.
@export var sabotage_with_locked_doors := false

@export_group("Doors and vents", "ship_")
## How long a room's doors stay locked.
@export_range(1.0, 30.0, 0.001, "suffix:s") var ship_lock_time := 10.0
## How long after locking a room it can be locked again.
@export_range(1.0, 300.0, 0.001, "suffix:s") var ship_lock_cooldown := 30.0
## How long climbing into or out of a vent takes.
@export_range(0.05, 3.0, 0.001, "suffix:s") var ship_vent_time := 0.3
## How long crossing a decontamination zone takes.
@export_range(0.0, 10.0, 0.001, "suffix:s") var ship_decontamination_time := 3.0


## How far a living player sees, in map units.
func sight_radius(is_impostor: bool, lights_out: bool) -> float:
	if is_impostor:
		return vision_impostor_radius
	return vision_crew_radius * (vision_lights_factor if lights_out else 1.0)


## Lets Ghostlight's sliders change these values. Add any [param more_keys] that your game obeys.
func bind_to(client: Ghostlight, more_keys: Array[String] = []) -> void:
	var shader_keys := SHADER_KEYS.map(func(key: String) -> String: return "ghost." + key)
	for key: String in OTHER_KEYS + shader_keys + more_keys:
		client.bind(key, self, key.replace(".", "_"))
