# Runs the demo, and prints the state of its sun, fog and rain as JSON. With --walk_to=X,Y it moves
# there after its first line.
extends SceneTree

var _demo: Node = preload("res://demo.tscn").instance()


func _initialize() -> void:
	root.add_child(_demo)
	var _status := _demo.get_node("Timer").connect("timeout", self, "_report")


func _report() -> void:
	var almanac := _demo.get_node("AlmanacSky")
	if almanac.sky.empty():
		return
	var sun: DirectionalLight = _demo.get_node("Sun")
	var environment: Environment = _demo.get_node("World").environment
	var rain: CPUParticles = _demo.get_node("Rain")
	var to_sun := sun.global_transform.basis.z
	var state := {
		"sky": almanac.sky,
		"to_sun": [to_sun.x, to_sun.y, to_sun.z],
		"sun_energy": sun.light_energy,
		"has_fog": environment.fog_enabled,
		"fog_end": environment.fog_depth_end,
		"fog_light": environment.fog_color.v,
		"rains": rain.emitting,
		"rain_share": rain.color.a,
	}
	print(to_json(state))
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--walk_to="):
			var place: PoolRealArray = argument.trim_prefix("--walk_to=").split_floats(",")
			almanac.move_to(Vector2(place[0], place[1]))
