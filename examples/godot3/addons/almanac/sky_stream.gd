# Reads FollowSky over a WebSocket, and reconnects until it is refused.
extends Node

signal frame_received(frame)
signal connection_lost(problem)
signal refused(message)

const HEARTBEAT_MS := 2000
const SILENCE_MS := 3 * HEARTBEAT_MS
const FIRST_WAIT_MS := 250
const LONGEST_WAIT_MS := 10000
const INVITATION := "^(?:almanac://[^/]+/([0-9a-fA-F]{64})|tls://[^/]+)(?:/(.*))?$"

var _url := ""  # Empty while there is nothing to connect to.
var _certificate: Resource
var _socket: WebSocketClient
var _is_open := false
var _problem := ""
var _request := {"zone_id": "default"}
var _deadline_ms := 0  # When to give up on the socket, or with no socket, when to try again.
var _wait_ms := FIRST_WAIT_MS


func open(address: String, invitation: String, certificate_file: String) -> void:
	close()
	var pattern := RegEx.new()
	var _compiled := pattern.compile(INVITATION)
	var parts := pattern.search(invitation.strip_edges())
	if invitation and not parts:
		_refuse("The invitation is cut short or mistyped.")
	elif invitation and not address.begins_with("https://"):
		_refuse("An invitation needs an https:// address.")
	elif _pin(parts.get_string(1).to_lower() if parts else "", certificate_file):
		_url = "ws" + address.trim_prefix("http").trim_suffix("/")
		_url += "/almanac.v1.WorldService/FollowSky"
		if parts and parts.get_string(2):
			# A web export cannot set headers, so the secret goes in the query.
			_url += "?join_secret=" + parts.get_string(2).percent_encode()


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
		if OS.get_ticks_msec() >= _deadline_ms:
			_connect()
		return
	var socket := _socket  # Keeps it alive, in case a handler closes the stream during the poll.
	socket.poll()
	if socket != _socket:
		return
	if not _problem and OS.get_ticks_msec() >= _deadline_ms:
		_problem = "the server has gone silent"
	if _problem:
		_hang_up()
		# A random share of the wait keeps clients from all returning at the same moment.
		_deadline_ms = OS.get_ticks_msec() + int(_wait_ms * rand_range(0.5, 1))
		_wait_ms = int(min(2 * _wait_ms, LONGEST_WAIT_MS))
		emit_signal("connection_lost", _problem)


# Godot does not show a script the certificate that a server presents. So the game carries a copy,
# which this checks against the fingerprint, and Godot then trusts no other.
func _pin(fingerprint: String, certificate_file: String) -> bool:
	_certificate = null
	if not fingerprint or OS.has_feature("HTML5"):
		return true
	var file := File.new()
	if not certificate_file or file.open(certificate_file, File.READ) != OK:
		_refuse("This invitation needs certificate_file: a copy of the server's tls.crt.")
		return false
	var pem := file.get_as_text().split("-----")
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
	_certificate = certificate
	return true


func _connect() -> void:
	_problem = ""
	_deadline_ms = OS.get_ticks_msec() + SILENCE_MS
	_socket = WebSocketClient.new()
	_socket.verify_ssl = true
	if _certificate:
		_socket.trusted_ssl_certificate = _certificate
	var _status := _socket.connect("connection_established", self, "_on_open")
	_status = _socket.connect("data_received", self, "_on_data")
	_status = _socket.connect("connection_closed", self, "_on_closed")
	_status = _socket.connect("connection_error", self, "_on_closed", [false])
	if _socket.connect_to_url(_url) != OK:
		_on_closed(false)


func _hang_up() -> void:
	if _socket:
		_socket.set_block_signals(true)
	_socket = null
	_is_open = false


func _refuse(message: String) -> void:
	close()
	emit_signal("refused", message)


func _send_request() -> void:
	_request["heartbeat_ms"] = HEARTBEAT_MS
	var _status := _socket.get_peer(1).put_packet(to_json(_request).to_utf8())


func _on_open(_protocol: String) -> void:
	_is_open = true
	_send_request()


func _on_closed(_was_clean: bool) -> void:
	_is_open = false
	if not _problem:
		_problem = "no connection"
		if _url.begins_with("wss:"):
			_problem += ", or the certificate is not trusted for this host name"


func _on_data() -> void:
	var message: Dictionary = parse_json(_socket.get_peer(1).get_packet().get_string_from_utf8())
	if not message.has("error"):
		_deadline_ms = OS.get_ticks_msec() + SILENCE_MS
		_wait_ms = FIRST_WAIT_MS
		emit_signal("frame_received", message)
	elif message.error.code in ["unavailable", "resource_exhausted"]:
		_problem = message.error.message
	else:
		_refuse(message.error.message)
