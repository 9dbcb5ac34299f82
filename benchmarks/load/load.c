/* Closed-loop load generator for War. Connects to 127.0.0.1 only and stops by itself.
 *
 *   load DIALECT PORT SERVER_PID MATCHES WARMUP_SECONDS SECONDS RULES SEATS WATCHERS AHEAD INTERVAL TLS
 *
 * It speaks each server's wire protocol directly, so that it costs less than the server does.
 * It prints raw counters as one JSON line and exits non-zero on any wrong or missing reply.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define FAIL(...) (fprintf(stderr, "load: " __VA_ARGS__), fputc('\n', stderr), exit(1))
#define PUT(p, literal) ((uint8_t *)mempcpy(p, literal, sizeof literal - 1))

enum { BUFFER = 4096, INPUT = 1 << 20, BATCH = 1024, MAX_LATENCY_US = 10000000, RSS_FROM = 100 };
enum { FLOOR, WAR, COLYSEUS, BOARDGAMEIO, DIALECTS };
static const char *NAMES[DIALECTS] = {"floor", "war", "colyseus", "boardgameio"};

typedef struct {
    int fd, match, seat, held; /* seats past the last are spectators; held: bytes of an incomplete frame */
    char joined, owes, asked;  /* owes: a move is due */
    long turn, flipped, reveals;
    double flipped_at;
    uint8_t *buffer;
} Player;

static int dialect, port, server, seats, ahead, poller, measuring;
static const char *rules;
static uint32_t latencies[MAX_LATENCY_US + 1];
static long received;

#include "usage.h"
#include "wire.h"

#include "peers.h"
#include "war.h"

static void flip(Player *player) {
    if (!player->owes || player->seat >= seats) return;
    player->owes = 0;
    player->flipped_at = seconds(CLOCK_MONOTONIC);
    (dialect == WAR ? war_flip : peer_flip)(player);
}

/* Reads what has arrived. This never sleeps, so the server is not charged for waking this process. */
static int pump(int flipping) {
    static uint8_t input[INPUT + 1];
    struct epoll_event events[BATCH];
    int ready = epoll_wait(poller, events, BATCH, 0);
    for (int i = 0; i < ready; i++) {
        Player *player = events[i].data.ptr;
        memcpy(input, player->buffer, player->held);
        long size = receive_arrived(player->fd, input + player->held, INPUT - player->held);
        uint8_t *p = input, *end = input + player->held + size, *body;
        for (*end = 0; (body = frame_body(p, end, &size)); p = body + size) {
            if (!(dialect == WAR ? war_hear : peer_hear)(player, body, size) || !measuring) continue;
            player->reveals++;
            if (player->seat >= seats) continue;
            long us = (seconds(CLOCK_MONOTONIC) - player->flipped_at) * 1e6 + 0.5;
            latencies[us < MAX_LATENCY_US ? us : MAX_LATENCY_US]++;
            received++;
        }
        if ((player->held = end - p)) memcpy(player->buffer = realloc(player->buffer, player->held), p, player->held);
        if (flipping) flip(player);
    }
    return ready;
}

static void join(Player *player, int match, int seat) {
    *player = (Player){.match = match, .seat = seat, .joined = dialect != WAR, .owes = dialect != WAR};
    (dialect == WAR ? war_join : peer_join)(player);
    if (tls) fcntl(player->fd, F_SETFL, O_NONBLOCK); /* OpenSSL would wait for the rest of a record */
    epoll_ctl(poller, EPOLL_CTL_ADD, player->fd, &(struct epoll_event){.events = EPOLLIN, .data.ptr = player});
}

int main(int argc, char **argv) {
    if (argc != 13) FAIL("see the top of load.c for the arguments");
    while (strcmp(argv[1], NAMES[dialect]))
        if (++dialect == DIALECTS) FAIL("unknown dialect");
    port = atoi(argv[2]), server = atoi(argv[3]), rules = argv[7], seats = atoi(argv[8]), ahead = atoi(argv[10]);
    int matches = atoi(argv[4]), each = seats + atoi(argv[9]), count = matches * each;
    double warmup = atof(argv[5]), duration = atof(argv[6]), interval = atof(argv[11]);
    poller = epoll_create1(0);
    if (atoi(argv[12])) use_tls();

    Player *players = calloc(count, sizeof *players), browser;
    long rss_base = settled_rss_kib(), rss_from = 0;
    for (int i = 0; i < count; i++) {
        if (i == each * RSS_FROM) rss_from = settled_rss_kib();
        join(&players[i], i / each, i % each);
        while (i % each >= seats - 1 && !players[i].joined) pump(0);
    }
    printf("{\"rss_base\":%ld,\"rss_100\":%ld,\"rss_idle\":%ld", rss_base, rss_from, settled_rss_kib());
    if (duration <= 0) return puts("}") < 0;

    if (interval) join(&browser, 0, -1);
    else for (int i = 0; i < count; i++) flip(&players[i]);
    Usage start = usage();
    double begun = start.wall, deadline = begun + warmup, busy = 0, browsed = 0;
    for (long due = 0;;) {
        double now = seconds(CLOCK_MONOTONIC);
        if (now >= deadline) {
            if (measuring++) break;
            start = usage();
            deadline = start.wall + duration;
            busy = 0;
        }
        if (interval) { /* the tables take turns, evenly spread, and someone keeps asking for the list of them */
            for (; due < (now - begun) / interval * matches; due++)
                for (int seat = 0; seat < seats; seat++) flip(&players[due % matches * each + seat]);
            if (now - browsed > 0.1 && (browser.joined || !browsed)) browser.joined = 0, browsed = now, war_browse(&browser);
        }
        if (pump(!interval)) busy += seconds(CLOCK_MONOTONIC) - now;
    }
    Usage stop = usage();
    for (int i = 0; i < count; i++)
        if (!players[i].reveals) FAIL("match %d stalled", i / each);
    printf(",\"reveals\":%ld,\"wall\":%f,\"cpu\":%f,\"user\":%ld,\"sys\":%ld,\"p50\":%d,\"p99\":%d,\"rss_loaded\":%ld,"
           "\"busy\":%f}\n",
           received / seats, stop.wall - start.wall, stop.cpu - start.cpu, stop.user - start.user, stop.sys - start.sys,
           percentile(0.5, received), percentile(0.99, received), settled_rss_kib(), busy);
    return 0;
}
