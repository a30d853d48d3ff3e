@tool
extends EditorPlugin


func _enter_tree() -> void:
	add_custom_type("AlmanacSky", "Node", preload("almanac_sky.gd"), null)


func _exit_tree() -> void:
	remove_custom_type("AlmanacSky")
