/* Speaking to Colyseus, boardgame.io and the floor. */

static void send_text(int fd, const char *text) { send_frame(fd, text, strlen(text), 1); }

/* During set-up: waits for one frame that contains `marker`. */
static void expect(int fd, const char *marker) {
    uint8_t frame[BUFFER], *body;
    long held = 0, size = 0;
    while (!(body = frame_body(frame, frame + held, &size))) {
        long wanted = size > held ? size - held : 1;
        if (held + wanted > BUFFER) FAIL("too long a reply");
        receive(fd, frame + held, wanted);
        held += wanted;
    }
    if (!memmem(body, size, marker, strlen(marker))) FAIL("unexpected reply: %.*s", (int)size, body);
}

/* Sends an HTTP request and returns the body of the response. */
static const char *http(int fd, const char *request) {
    static char text[BUFFER];
    transmit(fd, request, strlen(request));
    long n = 0;
    while (n < 4 || memcmp(text + n - 4, "\r\n\r\n", 4)) {
        if (n == BUFFER - 1) FAIL("no HTTP response");
        receive(fd, text + n++, 1);
    }
    text[n] = 0;
    const char *length = strcasestr(text, "content-length:");
    n = length ? atol(length + 15) : 0;
    if (n >= BUFFER) FAIL("bad HTTP response");
    receive(fd, text, n);
    text[n] = 0;
    return text;
}

static int websocket(const char *path) {
    char request[BUFFER];
    int fd = dial();
    sprintf(request, "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                     "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bG9ja3N0ZXAtd2FyLWtleQ==\r\n\r\n", path);
    http(fd, request);
    return fd;
}

static void json_string(const char *json, const char *key, char value[64]) {
    const char *p = strstr(json, key);
    if (!p || sscanf(p + strlen(key), "\":\"%63[^\"]", value) != 1) FAIL("no %s in %s", key, json);
}

/* Collects the integers of a msgpack value in order, ignoring strings and nesting. */
static int unpack_ints(const uint8_t *p, const uint8_t *end, long *ints, int room) {
    int count = 0;
    while (p < end && count < room) {
        uint8_t tag = *p++;
        if (tag < 0x80 || tag >= 0xe0) ints[count++] = (int8_t)tag;
        else if (tag < 0xa0) continue;
        else if (tag < 0xc0) p += tag & 31;
        else if (tag == 0xdc || tag == 0xde) p += 2;
        else if (tag >= 0xcc && tag <= 0xce) {
            long n = 0;
            for (int size = 1 << (tag - 0xcc); size--;) n = n << 8 | *p++;
            ints[count++] = n;
        } else FAIL("unexpected msgpack tag %#x", tag);
    }
    return count;
}

static void peer_join(Player *player) {
    char text[512];
    if (dialect == COLYSEUS) {
        static int lobby;
        static char room[64];
        char process[64], client[64];
        if (!lobby) lobby = dial();
        sprintf(text, "POST /matchmake/%s/%s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
                      "Content-Length: 2\r\n\r\n{}", player->seat ? "joinById" : "create", player->seat ? room : "war");
        const char *seat = http(lobby, text);
        json_string(seat, "roomId", room);
        json_string(seat, "processId", process);
        json_string(seat, "sessionId", client);
        sprintf(text, "/%s/%s?sessionId=%s", process, room, client);
        player->fd = websocket(text);
        expect(player->fd, "none"); /* JOIN_ROOM names the state serializer */
        send_frame(player->fd, "\x0a", 1, 2);
    } else if (dialect == BOARDGAMEIO) {
        player->fd = websocket("/socket.io/?EIO=4&transport=websocket");
        expect(player->fd, "sid");
        send_text(player->fd, "40/war,");
        expect(player->fd, "sid");
        sprintf(text, "42/war,[\"sync\",\"m%d\",\"%d\",null,2]", player->match, player->seat);
        send_text(player->fd, text);
        expect(player->fd, "sync");
    } else {
        uint8_t *start = (uint8_t *)text, *p = start;
        p = PUT(p, "\x93\xa4join");
        p = pack_uint(p, player->match);
        p = pack_uint(p, player->seat);
        player->fd = dial();
        send_frame(player->fd, start, p - start, 2);
        expect(player->fd, "joined");
    }
}

static void peer_flip(Player *player) {
    uint8_t body[256], *p = body;
    if (dialect == BOARDGAMEIO) {
        sprintf((char *)body, "42/war,[\"update\",{\"type\":\"MAKE_MOVE\",\"payload\":{\"type\":\"flip\",\"args\":[%ld],"
                "\"playerID\":\"%d\"}},0,\"m%d\",\"%d\"]", player->turn, player->seat, player->match, player->seat);
        send_text(player->fd, (char *)body);
        return;
    }
    if (dialect == COLYSEUS) p = PUT(p, "\x0d\x00"); /* ROOM_DATA, message type 0 */
    else p = PUT(p, "\x92\xa4" "flip");
    send_frame(player->fd, body, pack_uint(p, player->turn) - body, 2);
}

/* Returns whether this message is the reveal the player is waiting for, and checks it. */
static int peer_hear(Player *player, const uint8_t *body, long size) {
    long r[6]; /* turn, card, card, winner, count, count */
    int count;
    if (dialect == BOARDGAMEIO) {
        if (size == 1 && *body == '2') send_text(player->fd, "3"); /* ping, pong */
        const char *last = memmem(body, size, "\"flipped\":0,\"last\":[", 20);
        if (!last) return 0;
        count = sscanf(last + 20, "%ld,%ld,%ld,%ld,%ld,%ld", r, r + 1, r + 2, r + 3, r + 4, r + 5);
    } else {
        count = unpack_ints(body + (dialect == COLYSEUS ? 2 : 0), body + size, r, 6);
    }
    if (count != 6 || (r[0] != player->turn && dialect != FLOOR)) FAIL("not the expected reveal");
    long lead = r[1] / 4 - r[2] / 4;
    if (r[3] != (lead > 0 ? 0 : lead < 0 ? 1 : -1) || (lead && r[4] + r[5] != 52)) FAIL("illegal reveal");
    player->turn++;
    return player->owes = 1;
}
