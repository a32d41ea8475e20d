class_name Ghostlight
extends Node
## Tells Ghostlight what your game does, and lets its sliders tune the game.
##
## No call waits or fails, whether or not Ghostlight listens.
## [codeblock]
## var debug := Ghostlight.new({"name": "My game", "scale": 32})
## add_child(debug)
## debug.bind("vision.crew_radius", self, "sight")
## debug.frame(seconds, [{"id": "a", "at": position}])
## [/codeblock]
## As an autoload it needs another name, such as Debug, and gets its options from [method new_game].

## The map was edited. Needs the option [code]"takes_maps": true[/code].
signal map_edited(message: Dictionary)

const DEFAULT_PORT := 7373
const RETRY_MSEC := 1000
## Ghostlight's own limit. A peer's buffers hold only 64 KiB unless they are raised.
const MAX_MESSAGE := 16 << 20
## The characters that may wait for Ghostlight. Past that, only the newest state does.
const MAX_BACKLOG := 8 << 20
## Deeper than any message. It stops at a dictionary that holds itself.
const MAX_DEPTH := 12
## A player's fields of which a frame may change single entries.
const TABLES: Array[String] = ["values", "suspicions"]

var _url := "ws://127.0.0.1:%d" % DEFAULT_PORT
var _hello := {"type": "hello", "version": 1}
var _bindings := {}
var _warned := {}

# The sum of this game's frames, for a listener that missed some.
var _started := false
var _world := {}
var _players := {}

# Messages as JSON. A hello stays a dictionary, to get the tunables' values when it is sent.
var _backlog := []
var _backlog_size := 0

var _peer: WebSocketPeer
var _opened := false
var _closed := false
var _retry_at := 0
var _paused := false
var _steps := 0


## The options are [code]port[/code] or [code]url[/code], and any fields of hello.
func _init(options: Dictionary = {}) -> void:
	# The game may pause its tree, and must still hear when to resume.
	process_mode = Node.PROCESS_MODE_ALWAYS
	new_game(options)


func _process(_delta: float) -> void:
	if _closed:
		return
	if _peer == null and not _backlog.is_empty() and Time.get_ticks_msec() >= _retry_at:
		_dial()
	_poll()
	# Only here, so that no variable changes in the middle of the game's own code.
	while is_attached() and _peer.get_available_packet_count() > 0:
		var message: Variant = JSON.parse_string(_peer.get_packet().get_string_from_utf8())
		if message is Dictionary:
			_receive(message)


func _notification(what: int) -> void:
	# Not on leaving the tree, which a node also does when it moves to another parent.
	if what == NOTIFICATION_PREDELETE:
		close()


## Whether Ghostlight is attached.
func is_attached() -> bool:
	return _peer != null and _peer.get_ready_state() == WebSocketPeer.STATE_OPEN


## Lets the slider [param key] change a property. Call it before the first frame.
## A key of your own needs a range or choices in [param details], and may have a unit and help.
func bind(key: String, target: Object, property: String, details: Dictionary = {}) -> void:
	var tunable := {"key": key, "value": target.get(property)}
	if tunable["value"] == null:
		_warn('left out "%s", since "%s" has no value' % [key, property])
		return
	tunable.merge(details)
	_bindings[key] = {"target": weakref(target), "property": property, "tunable": tunable}


## Reports the players, and any of closed, bodies, sabotage and task_bar.
## What is left out stays as it was.
func frame(time: float, players: Array = [], world: Dictionary = {}) -> void:
	_report({"type": "frame", "time": time, "players": players}, world)


## Reports that something happened, such as a "kill" with its killer and victim.
func event(time: float, kind: String, fields: Dictionary = {}) -> void:
	_report({"type": "event", "time": time, "kind": kind}, fields)


## Whether to advance the game now: false while Ghostlight has paused it, but for once after
## each step. Needs the option [code]"steps": true[/code].
func should_run() -> bool:
	_start()
	if _paused and _steps == 0:
		return false
	_steps = maxi(_steps - 1, 0)
	return true


## Starts another game, whose clock may start again. Give the options that change.
func new_game(options: Dictionary = {}) -> void:
	if options.has("port"):
		_url = "ws://127.0.0.1:%d" % int(options["port"])
	_url = options.get("url", _url)
	_hello = _hello.duplicate()
	_hello.merge(options, true)
	_hello.erase("port")
	_hello.erase("url")
	_started = false
	_world.clear()
	_players.clear()
	_set_paused(false)


## Sends what still waits, for at most that long, and hangs up. Freeing the node does the same.
func close(seconds: float = 2.0) -> void:
	if _closed:
		return
	_closed = true
	if _peer == null and not _backlog.is_empty():
		_dial()
	var deadline := Time.get_ticks_msec() + int(seconds * 1000)
	while _peer != null and Time.get_ticks_msec() < deadline:
		if is_attached() and _backlog.is_empty() and _is_drained():
			_peer.close()
		_poll()
		OS.delay_msec(1)
	_peer = null
	_set_paused(false)


func _start() -> void:
	if not _started:
		_started = true
		_backlog.append(_hello)


func _report(raw: Dictionary, more: Dictionary) -> void:
	if _closed:
		return
	_start()
	raw.merge(more)
	var message: Dictionary = _plain(raw)
	if not message.has("time") or not _enqueue(message):
		return
	if message["type"] == "frame":
		_remember(message)
	if _backlog_size > MAX_BACKLOG:
		_skip_to_now(_backlog.has(_hello))
	_send_backlog()


func _remember(message: Dictionary) -> void:
	_world.merge(message, true)
	for player: Variant in message.get("players", []):
		if player is Dictionary and player.has("id"):
			var known: Dictionary = _players.get(player["id"], {})
			for field: String in TABLES:
				if known.get(field) is Dictionary and player.get(field) is Dictionary:
					player[field].merge(known[field])
			known.merge(player, true)
			_players[player["id"]] = known


func _enqueue(message: Dictionary) -> bool:
	var text := JSON.stringify(message, "", false)
	if text.length() > MAX_MESSAGE:
		_warn("left out a %s of more than 16 MiB" % message["type"])
		return false
	_backlog.append(text)
	_backlog_size += text.length()
	return true


# Replaces the backlog with one frame that holds everything, since later frames may only
# hold changes.
func _skip_to_now(needs_hello: bool) -> void:
	_backlog = [_hello] if needs_hello else []
	_backlog_size = 0
	if _world.has("time"):
		_world["players"] = _players.values()
		_enqueue(_world)


func _dial() -> void:
	_peer = WebSocketPeer.new()
	_peer.inbound_buffer_size = MAX_MESSAGE
	_peer.outbound_buffer_size = MAX_MESSAGE
	_opened = false
	# If this fails, the peer stays closed, which the next poll notices.
	_peer.connect_to_url(_url)


func _poll() -> void:
	if _peer == null:
		return
	_peer.poll()
	_send_backlog()
	if _peer.get_ready_state() != WebSocketPeer.STATE_CLOSED:
		return
	if _peer.get_close_reason():
		_warn("hung up: %s" % _peer.get_close_reason())
	_peer = null
	_retry_at = Time.get_ticks_msec() + RETRY_MSEC
	_set_paused(false)
	if _opened:
		_skip_to_now(_started)


func _is_drained() -> bool:
	return _peer.get_current_outbound_buffered_amount() == 0


func _send_backlog() -> void:
	# A full peer drops messages with an error, so it gets the next only when the last has left.
	while is_attached() and _is_drained() and not _backlog.is_empty():
		_opened = true
		var next: Variant = _backlog.pop_front()
		if next is String:
			_backlog_size -= next.length()
		_peer.send_text(next if next is String else _hello_text(next))


func _hello_text(hello: Dictionary) -> String:
	var message: Dictionary = _plain(hello)
	var tunables: Array = message.get("tunables", [])
	for binding: Dictionary in _bindings.values():
		# A short game frees its scene before this is sent. The value known last then stands.
		var target: Object = binding["target"].get_ref()
		if target != null:
			binding["tunable"]["value"] = target.get(binding["property"])
		var tunable: Dictionary = _plain(binding["tunable"])
		if tunable.has("value"):
			tunables.append(tunable)
	message["tunables"] = tunables
	# With every digit, so that a map arrives as it was exported.
	return JSON.stringify(message, "", false, true)


func _receive(message: Dictionary) -> void:
	match message.get("type"):
		"set":
			for key: String in message.get("values", {}):
				if _bindings.has(key):
					_assign(_bindings[key], message["values"][key])
		"pause", "resume":
			_set_paused(message["type"] == "pause")
		"step":
			_paused = true
			_steps += 1
		"map":
			# The next listener must judge the game by the map that it has now.
			_hello["map"] = message.get("map")
			map_edited.emit(message)


func _assign(binding: Dictionary, value: Variant) -> void:
	var target: Object = binding["target"].get_ref()
	if target == null:
		return
	# JSON has neither colours nor integers.
	var old: Variant = target.get(binding["property"])
	if old is Color and value is String:
		value = Color.from_string(value, old)
	elif old is int and value is float and value == roundf(value):
		value = int(value)
	target.set(binding["property"], value)


func _set_paused(paused: bool) -> void:
	_paused = paused
	_steps = 0


# Copies a value as JSON's types, or gives null. A field that holds NAN is left out, so that
# the rest of its message counts.
func _plain(value: Variant, key: String = "", depth: int = 0) -> Variant:
	if value is Vector2 or value is Vector2i:
		value = [value.x, value.y]
	if value is Color:
		return "#" + value.to_html(false)
	if value is String or value is StringName:
		return String(value)
	if value == null or value is bool or value is int or (value is float and is_finite(value)):
		return value
	if depth < MAX_DEPTH and value is Dictionary:
		var fields := {}
		for field: Variant in value:
			var copy: Variant = _plain(value[field], str(field), depth + 1)
			if copy != null or value[field] == null:
				fields[str(field)] = copy
		return fields
	# The packed arrays follow Array among the types.
	if depth < MAX_DEPTH and typeof(value) >= TYPE_ARRAY:
		var items := []
		for item: Variant in value:
			items.append(_plain(item, key, depth + 1))
		return null if items.has(null) else items
	_warn('left out "%s", which JSON cannot hold' % key)
	return null


# Says each thing once, since most would come again with every frame.
func _warn(text: String) -> void:
	if not _warned.has(text):
		push_warning("Ghostlight: " + text)
	_warned[text] = true
