# Runs the demo, and prints the state of its sun, fog and rain as JSON. With --walk_to=X,Y it moves
# there after its first line. With --pictures=FOLDER it also saves and measures what it has drawn.
extends SceneTree

# Parts of the picture, in hundredths of its width and height.
const SKY := Rect2(5, 5, 90, 25)
const GROUND := Rect2(75, 85, 20, 10)

var _demo: Node = preload("res://demo.tscn").instantiate()
var _options := {}


func _initialize() -> void:
	for argument in OS.get_cmdline_user_args():
		_options[argument.get_slice("=", 0)] = argument.get_slice("=", 1)
	root.add_child(_demo)
	_demo.get_node("Timer").timeout.connect(_report)


func _report() -> void:
	var almanac := _demo.get_node("AlmanacSky")
	if almanac.sky.is_empty():
		return
	var sun: DirectionalLight3D = _demo.get_node("Sun")
	var environment: Environment = _demo.get_node("World").environment
	var rain: GPUParticles3D = _demo.get_node("Rain")
	var to_sun := sun.global_transform.basis.z
	var state := {
		"sky": almanac.sky,
		"to_sun": [to_sun.x, to_sun.y, to_sun.z],
		"sun_energy": sun.light_energy,
		"has_fog": environment.fog_enabled,
		"fog_end": 3 / environment.fog_density,
		"fog_light": environment.fog_light_color.v * environment.fog_light_energy,
		"rains": rain.emitting,
		"rain_share": rain.amount_ratio,
	}
	if _options.has("--pictures"):
		await RenderingServer.frame_post_draw
		var image := root.get_texture().get_image()
		var file := "%s/%d.png" % [_options["--pictures"], Engine.get_frames_drawn()]
		image.save_png(file)
		state["renderer"] = RenderingServer.get_current_rendering_method()
		state["picture"] = {"file": file, "sky": _measure(image, SKY), "ground": _measure(image, GROUND)}
	print(JSON.stringify(state, "", true, true))
	if _options.has("--walk_to"):
		var place: PackedFloat64Array = _options["--walk_to"].split_floats(",")
		almanac.move_to(Vector2(place[0], place[1]))


# The mean colour of a part of the image, and the largest step from a pixel to the next in its row.
func _measure(image: Image, hundredths: Rect2) -> Dictionary:
	var scale := Vector2(image.get_size()) / 100
	var part := Rect2i(hundredths.position * scale, hundredths.size * scale)
	var sum := Color(0, 0, 0)
	var contrast := 0.0
	for y in range(part.position.y, part.end.y):
		for x in range(part.position.x, part.end.x):
			var pixel := image.get_pixel(x, y)
			sum += pixel
			contrast = maxf(contrast, absf(pixel.v - image.get_pixel(x + 1, y).v))
	var mean := sum / part.get_area()
	return {"brightness": mean.v, "saturation": mean.s, "contrast": contrast}
