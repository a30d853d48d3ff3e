# Drives a sun, fog and rain from an Almanac server. North is -Z, east is +X, and a unit is a metre.
extends Node

# The node is trying again. The sky stands still once its last frame is six seconds old.
signal connection_lost(problem: String)
# Trying again cannot help, so the node has stopped.
signal refused(message: String)

const SkyStream := preload("sky_stream.gd")
const WEATHER_FIGURES := ["visibility_m", "weather_light", "particles", "cloud_cover"]
const SUN_FIGURES := ["light", "sun_elevation_deg", "sun_azimuth_deg"]
# The `particles` at which all of the rain node's drops fall. Ordinary rain is 1.
const DENSEST_RAIN := 2.0
# Fog hides as much of the sky as it would of a thing this far away.
const SKY_DISTANCE_M := 100.0

@export var address := "http://127.0.0.1:7702"
@export var invitation := ""
# A copy of the server's tls.crt, for an invitation that has a fingerprint.
@export_file("*.crt") var certificate_file := ""
@export var zone_id := "default"
@export var sun: DirectionalLight3D
@export var world: WorldEnvironment
@export var rain: GPUParticles3D

# The newest Sky of sky.proto. This and the next are empty until the first frame.
var sky := {}
# The figures of Sky.eased at this moment, and `game_ms`.
var now := {}

var _stream := SkyStream.new()
var _heard_ms := 0
var _is_stale := false
var _has_position := false


func _init() -> void:
	add_child(_stream)
	_stream.frame_received.connect(_on_frame)
	_stream.connection_lost.connect(func(problem: String) -> void: connection_lost.emit(problem))
	_stream.refused.connect(func(message: String) -> void: refused.emit(message))


func _ready() -> void:
	# Waiting lets a parent set the address and connect the signals in its own _ready.
	reconnect.call_deferred()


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
	if not sky.is_empty():
		_update_nodes()


func _update_nodes() -> void:
	_ease()
	if sun:
		var elevation: float = now.sun_elevation_deg
		# A light shines along its -Z, away from where the sun stands.
		sun.rotation_degrees = Vector3(-elevation, 180 - now.sun_azimuth_deg, 0)
		sun.light_energy = now.light * clampf(elevation / 3, 0, 1)
		sun.light_color = Color(sky.sun_colour.red, sky.sun_colour.green, sky.sun_colour.blue)
	if world and world.environment:
		_update_environment(world.environment)
	if rain:
		rain.amount_ratio = clampf(now.particles / DENSEST_RAIN, 0, 1)
		rain.emitting = now.particles > 0.01


func _update_environment(environment: Environment) -> void:
	environment.ambient_light_energy = now.light
	# No lamp lights the background or the fog, so they would glow all night unless dimmed here.
	# Energy is linear, and squaring it makes them look about `light` times as bright.
	environment.fog_light_energy = now.light * now.light
	environment.background_energy_multiplier = now.light * now.light
	environment.fog_enabled = true
	# At this density, fog hides 95% of what is as far away as the visibility.
	environment.fog_density = 3 / maxf(now.visibility_m, 1)
	environment.fog_sky_affect = 1 - exp(-environment.fog_density * SKY_DISTANCE_M)


# Moves each figure along its trend for the game time since the frame.
func _ease() -> void:
	var age_ms := 0.0 if _is_stale else minf(Time.get_ticks_msec() - _heard_ms, SkyStream.SILENCE_MS)
	var game_ms: float = sky.game_ms_per_second * age_ms / 1000
	var held_ms := minf(game_ms, float(sky.eased.holds_for_ms))
	now["game_ms"] = float(sky.time.game_ms) + game_ms
	for figure: String in WEATHER_FIGURES + SUN_FIGURES:
		var hours := (held_ms if figure in WEATHER_FIGURES else game_ms) / 3600000
		now[figure] = sky.eased[figure].value + sky.eased[figure].per_hour * hours


func _on_frame(frame: Dictionary) -> void:
	sky = frame.sky
	_is_stale = frame.stale
	_heard_ms = Time.get_ticks_msec()
	_update_nodes()
