"""Checks that a timeline gives a saved world's past, through the C library."""

import ctypes


class Column(ctypes.Structure):
    _fields_ = [("field", ctypes.c_char_p), ("values", ctypes.POINTER(ctypes.c_float))]


FIELDS = ("intensity", "temperature_c", "precip_mm_per_hour", "snow_depth_cm")


def check_past(library_file, timeline, past):
    """`past` has the answers of past.json, whose skies at one position are compared."""
    library = ctypes.CDLL(str(library_file))
    library.almanac_world_from_timeline.restype = ctypes.c_void_p
    library.almanac_sample.restype = ctypes.c_bool
    error = ctypes.create_string_buffer(2048)
    world = ctypes.c_void_p(
        library.almanac_world_from_timeline(timeline, ctypes.c_size_t(len(timeline)), error))
    assert world, error.raw.replace(b"\0", b" ").strip()
    skies = [answer["sky"] for question, answer in past.items()
             if question.startswith("sky --pos 660,495")]
    assert skies
    for sky in skies:
        for field in sky.keys() & FIELDS:
            value, one = ctypes.c_float(), ctypes.c_size_t(1)
            assert library.almanac_sample(
                world, ctypes.c_int64(int(sky["time"]["game_ms"])), one,
                ctypes.byref(ctypes.c_double(660)), ctypes.byref(ctypes.c_double(495)), None, one,
                ctypes.byref(Column(field.encode(), ctypes.pointer(value))), error)
            assert value.value == ctypes.c_float(sky[field]).value, (field, value, sky)
    library.almanac_world_free(world)
