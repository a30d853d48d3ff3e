# Takes the server from the command line, and prints the sky four times a second.
#   godot3 --path . --address=http://HOST:7702
#   godot3 --path . --address=https://HOST:7702 --invitation=INVITATION --certificate_file=tls.crt
extends Spatial

const AlmanacSky := preload("addons/almanac/almanac_sky.gd")

onready var _almanac := $AlmanacSky as AlmanacSky


func _ready() -> void:
	randomize()
	for argument in OS.get_cmdline_args():
		var pair: PoolStringArray = argument.trim_prefix("--").split("=", true, 1)
		if pair.size() == 2:
			_almanac.set(pair[0], pair[1])


func _on_timeout() -> void:
	var now := _almanac.now
	if now.empty():
		return
	var seconds := int(now.game_ms / 1000)
	var clock := "%02d:%02d:%02d" % [int(seconds / 3600.0) % 24, int(seconds / 60.0) % 60, seconds % 60]
	var figures := [clock, _almanac.sky.label, now.sun_elevation_deg, now.visibility_m]
	print("%s %s: sun %.2f°, visibility %.0f m" % figures)


func _on_connection_lost(problem: String) -> void:
	printerr("Reconnecting: ", problem)


func _on_refused(message: String) -> void:
	printerr(message)
	get_tree().quit(1)
