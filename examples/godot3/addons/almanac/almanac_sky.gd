# Drives a sun, fog and rain from an Almanac server. North is -Z, east is +X, and a unit is a metre.
extends Node

# The node is trying again. The sky stands still once its last frame is six seconds old.
signal connection_lost(problem)
# Trying again cannot help, so the node has stopped.
signal refused(message)

const SkyStream := preload("sky_stream.gd")
const WEATHER_FIGURES := ["visibility_m", "weather_light", "particles", "cloud_cover"]
const SUN_FIGURES := ["light", "sun_elevation_deg", "sun_azimuth_deg"]
# The `particles` at which the rain is fully opaque. Ordinary rain is 1.
const DENSEST_RAIN := 2.0

export var address := "http://127.0.0.1:7702"
export var invitation := ""
# A copy of the server's tls.crt, for an invitation that has a fingerprint.
export(String, FILE, "*.crt") var certificate_file := ""
export var zone_id := "default"
export var sun_path: NodePath  # A DirectionalLight.
export var environment_path: NodePath  # A WorldEnvironment.
export var rain_path: NodePath  # A CPUParticles.
# By day. It is also the background's, where that is a plain colour, since fog does not cover it.
export var fog_colour := Color(0.5, 0.6, 0.7)

# The newest Sky of sky.proto. This and the next are empty until the first frame.
var sky := {}
# The figures of Sky.eased at this moment, and `game_ms`.
var now := {}

var _stream := SkyStream.new()
var _heard_ms := 0
var _is_stale := false
var _has_position := false

onready var _sun := get_node_or_null(sun_path) as DirectionalLight
onready var _world := get_node_or_null(environment_path) as WorldEnvironment
onready var _rain := get_node_or_null(rain_path) as CPUParticles


func _init() -> void:
	add_child(_stream)
	var _status := _stream.connect("frame_received", self, "_on_frame")
	_status = _stream.connect("connection_lost", self, "_on_connection_lost")
	_status = _stream.connect("refused", self, "_on_refused")


func _ready() -> void:
	# Waiting lets a parent set the address and connect the signals in its own _ready.
	call_deferred("reconnect")


# Call this after changing the address, the invitation or the zone.
func reconnect() -> void:
	if not _has_position:
		_stream.follow({"zone_id": zone_id})
	_stream.open(address, invitation, certificate_file)


# Shows the sky over a position, in tiles. Call it when the player enters another tile.
func move_to(tile: Vector2) -> void:
	_has_position = true
	_stream.follow({"position": {"x": tile.x, "y": tile.y}})


func _process(_delta: float) -> void:
	if not sky.empty():
		_update_nodes()


func _update_nodes() -> void:
	_ease()
	if _sun:
		var elevation: float = now.sun_elevation_deg
		# A light shines along its -Z, away from where the sun stands.
		_sun.rotation_degrees = Vector3(-elevation, 180 - now.sun_azimuth_deg, 0)
		_sun.light_energy = now.light * clamp(elevation / 3, 0, 1)
		_sun.light_color = Color(sky.sun_colour.red, sky.sun_colour.green, sky.sun_colour.blue)
	if _world and _world.environment:
		_update_environment(_world.environment)
	if _rain:
		# Changing `amount` would restart the particles, so the rain fades instead.
		_rain.color.a = clamp(now.particles / DENSEST_RAIN, 0, 1)
		_rain.emitting = now.particles > 0.01


func _update_environment(environment: Environment) -> void:
	environment.ambient_light_energy = now.light
	# No lamp lights the background or the fog, so they would glow all night unless dimmed here.
	environment.fog_color = fog_colour.darkened(1 - now.light)
	environment.background_color = environment.fog_color
	# A sky has an energy instead. That is linear, so it takes the square to look as dim.
	environment.background_energy = now.light * now.light
	environment.fog_enabled = true
	environment.fog_depth_end = now.visibility_m


# Moves each figure along its trend for the game time since the frame.
func _ease() -> void:
	var age_ms := 0.0 if _is_stale else min(OS.get_ticks_msec() - _heard_ms, SkyStream.SILENCE_MS)
	var game_ms: float = sky.game_ms_per_second * age_ms / 1000
	var held_ms := min(game_ms, float(sky.eased.holds_for_ms))
	now["game_ms"] = float(sky.time.game_ms) + game_ms
	for figure in WEATHER_FIGURES + SUN_FIGURES:
		var hours := (held_ms if figure in WEATHER_FIGURES else game_ms) / 3600000
		now[figure] = sky.eased[figure].value + sky.eased[figure].per_hour * hours


func _on_frame(frame: Dictionary) -> void:
	sky = frame.sky
	_is_stale = frame.stale
	_heard_ms = OS.get_ticks_msec()
	_update_nodes()


func _on_connection_lost(problem: String) -> void:
	emit_signal("connection_lost", problem)


func _on_refused(message: String) -> void:
	emit_signal("refused", message)
