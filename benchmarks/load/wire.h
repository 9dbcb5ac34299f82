/* Sockets and framing. */

/* One cipher for every server, or they would be compared on their tastes. Both War and Node pick it by default. */
#define CIPHER "TLS_AES_256_GCM_SHA384"
static SSL_CTX *tls;
static SSL *secured[1 << 16]; /* by descriptor */

static void use_tls(void) {
    tls = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION);
    SSL_CTX_set_ciphersuites(tls, CIPHER);
    SSL_CTX_set_read_ahead(tls, 1);
}

static void transmit(int fd, const void *bytes, int size) {
    if ((secured[fd] ? SSL_write(secured[fd], bytes, size) : send(fd, bytes, size, MSG_NOSIGNAL)) != size)
        FAIL("send: %m");
}

/* During set-up: waits for exactly this much. */
static void receive(int fd, void *bytes, long size) {
    for (long held = 0, n; held < size; held += n) {
        uint8_t *p = (uint8_t *)bytes + held;
        n = secured[fd] ? SSL_read(secured[fd], p, size - held) : recv(fd, p, size - held, 0);
        if (n <= 0) FAIL("no reply while joining");
    }
}

/* Returns 0 if what arrived is only part of a TLS record. */
static long receive_arrived(int fd, uint8_t *bytes, long room) {
    long held = 0, n;
    if (!secured[fd]) {
        if ((held = recv(fd, bytes, room, 0)) <= 0) FAIL("the server closed a connection");
        return held;
    }
    do {
        if ((n = SSL_read(secured[fd], bytes + held, room - held)) > 0) held += n;
        else if (SSL_get_error(secured[fd], n) != SSL_ERROR_WANT_READ) FAIL("the server closed a connection");
    } while (n > 0 && SSL_has_pending(secured[fd]));
    return held;
}

static void shake_hands(int fd) {
    static const char ask[] = "\0\0\0\x0f\x81\xa4type\xa8starttls";
    char answer[sizeof ask - 1];
    if (dialect == WAR) transmit(fd, ask, sizeof answer), receive(fd, answer, sizeof answer);
    SSL_set_fd(secured[fd] = SSL_new(tls), fd);
    if (SSL_connect(secured[fd]) != 1) FAIL("the TLS handshake failed");
}

static int dial(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct timeval patience = {.tv_sec = 10};
    int fd = socket(AF_INET, SOCK_STREAM, 0), one = 1;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &one, sizeof one);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(fd, (struct sockaddr *)&address, sizeof address)) FAIL("connect: %m");
    if (tls) shake_hands(fd);
    return fd;
}

/* Sends one message, behind a 4-byte length or in a masked WebSocket frame. */
static void send_frame(int fd, const void *body, int size, int opcode) {
    uint8_t frame[BUFFER + 8], *p = frame;
    if (dialect < COLYSEUS) {
        p = mempcpy(p, &(uint32_t){htonl(size)}, 4);
        memcpy(p, body, size);
    } else {
        static const uint8_t mask[4] = {0x1d, 0x62, 0xa7, 0x3c};
        *p++ = 0x80 | opcode;
        if (size < 126) *p++ = 0x80 | size;
        else *p++ = 0x80 | 126, *p++ = size >> 8, *p++ = size;
        p = mempcpy(p, mask, 4);
        for (int i = 0; i < size; i++) p[i] = ((const uint8_t *)body)[i] ^ mask[i & 3];
    }
    transmit(fd, frame, p + size - frame);
}

/* Returns the body of the frame at `p`, or NULL if the frame is incomplete. */
static uint8_t *frame_body(uint8_t *p, const uint8_t *end, long *size) {
    int header = dialect < COLYSEUS || (end - p >= 2 && p[1] == 126) ? 4 : 2;
    if (end - p < header) return NULL;
    if (dialect < COLYSEUS) *size = (long)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
    else *size = header == 2 ? p[1] : p[2] << 8 | p[3];
    return end - p - header >= *size ? p + header : NULL;
}

static uint8_t *pack_uint(uint8_t *p, uint32_t n) {
    if (n < 128) return *p++ = n, p;
    if (n < 256) return *p++ = 0xcc, *p++ = n, p;
    if (n < 65536) return *p++ = 0xcd, *p++ = n >> 8, *p++ = n, p;
    *p++ = 0xce;
    return mempcpy(p, &(uint32_t){htonl(n)}, 4);
}
