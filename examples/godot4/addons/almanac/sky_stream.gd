# Reads FollowSky over a WebSocket, and reconnects until it is refused.
extends Node

signal frame_received(frame: Dictionary)
signal connection_lost(problem: String)
signal refused(message: String)

const HEARTBEAT_MS := 2000
const SILENCE_MS := 3 * HEARTBEAT_MS
const FIRST_WAIT_MS := 250
const LONGEST_WAIT_MS := 10000
const CLOSED_BY_POLICY := 1008
const INVITATION := "^(?:almanac://[^/]+/([0-9a-fA-F]{64})|tls://[^/]+)(?:/(.*))?$"

var _url := ""  # Empty while there is nothing to connect to.
var _tls: TLSOptions
var _socket: WebSocketPeer
var _is_open := false
var _problem := ""
var _request := {"zone_id": "default"}
var _deadline_ms := 0  # When to give up on the socket, or with no socket, when to try again.
var _wait_ms := FIRST_WAIT_MS


func open(address: String, invitation: String, certificate_file: String) -> void:
	close()
	var parts := RegEx.create_from_string(INVITATION).search(invitation.strip_edges())
	if invitation and not parts:
		_refuse("The invitation is cut short or mistyped.")
	elif invitation and not address.begins_with("https://"):
		_refuse("An invitation needs an https:// address.")
	elif _pin(parts.get_string(1).to_lower() if parts else "", certificate_file):
		_url = "ws" + address.trim_prefix("http").trim_suffix("/")
		_url += "/almanac.v1.WorldService/FollowSky"
		if parts and parts.get_string(2):
			# A web export cannot set headers, so the secret goes in the query.
			_url += "?join_secret=" + parts.get_string(2).uri_encode()


func close() -> void:
	_url = ""
	_deadline_ms = 0
	_hang_up()


# Takes {"zone_id": ID} or {"position": {"x": X, "y": Y}}.
func follow(place: Dictionary) -> void:
	_request = place.duplicate()
	if _is_open:
		_send_request()


func _process(_delta: float) -> void:
	if not _url:
		return
	if not _socket:
		if Time.get_ticks_msec() >= _deadline_ms:
			_connect()
		return
	_poll()
	if not _socket:
		return
	if not _problem and Time.get_ticks_msec() >= _deadline_ms:
		_problem = "the server has gone silent"
	if _problem:
		_hang_up()
		# A random share of the wait keeps clients from all returning at the same moment.
		_deadline_ms = Time.get_ticks_msec() + int(_wait_ms * randf_range(0.5, 1))
		_wait_ms = mini(2 * _wait_ms, LONGEST_WAIT_MS)
		connection_lost.emit(_problem)


# Godot does not show a script the certificate that a server presents. So the game carries a copy,
# which this checks against the fingerprint, and Godot then trusts no other.
func _pin(fingerprint: String, certificate_file: String) -> bool:
	_tls = null
	if not fingerprint or OS.has_feature("web"):
		return true
	if not FileAccess.file_exists(certificate_file):
		_refuse("This invitation needs certificate_file: a copy of the server's tls.crt.")
		return false
	var pem := FileAccess.get_file_as_string(certificate_file).split("-----")
	var sha256 := HashingContext.new()
	var is_match: bool = (
		pem.size() == 5
		and sha256.start(HashingContext.HASH_SHA256) == OK
		and sha256.update(Marshalls.base64_to_raw(pem[2].strip_escapes())) == OK
		and sha256.finish().hex_encode() == fingerprint
	)
	var certificate := X509Certificate.new()
	if not is_match or certificate.load(certificate_file) != OK:
		_refuse("The certificate in certificate_file is not the one in the invitation.")
		return false
	# The certificate that a server makes for itself has this name, whatever the server's address.
	_tls = TLSOptions.client(certificate, "almanac")
	return true


func _connect() -> void:
	_problem = ""
	_deadline_ms = Time.get_ticks_msec() + SILENCE_MS
	_socket = WebSocketPeer.new()
	if _socket.connect_to_url(_url, _tls) != OK:
		_problem = "no connection"


func _poll() -> void:
	_socket.poll()
	if not _is_open and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_is_open = true
		_send_request()
	while _socket and _socket.get_available_packet_count() > 0:
		_on_message(JSON.parse_string(_socket.get_packet().get_string_from_utf8()))
	if not _socket or _socket.get_ready_state() != WebSocketPeer.STATE_CLOSED:
		return
	# Godot drops a message that arrives together with the close, as a refusal usually does. The
	# close repeats the first 123 bytes of its sentence.
	if _socket.get_close_code() == CLOSED_BY_POLICY:
		_refuse(_socket.get_close_reason())
	elif _socket.get_close_reason():
		_problem = _socket.get_close_reason()
	elif not _problem:
		_problem = "no connection"
		if _url.begins_with("wss:") and not _is_open:
			_problem += ", or the certificate is not trusted"


func _hang_up() -> void:
	_socket = null
	_is_open = false


func _refuse(message: String) -> void:
	close()
	refused.emit(message)


func _send_request() -> void:
	_request["heartbeat_ms"] = HEARTBEAT_MS
	_socket.send_text(JSON.stringify(_request))


func _on_message(message: Dictionary) -> void:
	if not message.has("error"):
		_deadline_ms = Time.get_ticks_msec() + SILENCE_MS
		_wait_ms = FIRST_WAIT_MS
		frame_received.emit(message)
	elif message.error.code in ["unavailable", "resource_exhausted"]:
		_problem = message.error.message
	else:
		_refuse(message.error.message)
