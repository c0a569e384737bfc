#include "client.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static int descriptor;
static int32_t last_id;
static Buffer received = {.outside = true};

static void require(bool holds, const char *claim) {
    if (holds) return;
    fprintf(stderr, "It is not true that %s\n", claim);
    abort();
}

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
}

int client_choose_port(void) {
    struct sockaddr_in address = loopback(0);
    socklen_t length = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    require(probe >= 0 && bind(probe, (struct sockaddr *)&address, length) == 0, "a port is free");
    getsockname(probe, (struct sockaddr *)&address, &length);
    close(probe);
    return ntohs(address.sin_port);
}

static void send_all(const void *bytes, size_t length) {
    require(send(descriptor, bytes, length, MSG_NOSIGNAL) == (ssize_t)length, "the VM reads");
}

static Reader receive(size_t length) {
    received.length = 0;
    while (received.length < length) {
        char chunk[4096];
        size_t left = length - received.length;
        ssize_t count = read(descriptor, chunk, left < sizeof chunk ? left : sizeof chunk);
        if (count < 0 && errno == EINTR) continue; /* libFuzzer has a timer */
        require(count > 0, "the VM stays connected");
        buffer_append(&received, chunk, (size_t)count);
    }
    return reader_of((Bytes){(const uint8_t *)received.data, length});
}

void client_attach(int port) {
    static const char HANDSHAKE[] = "JDWP-Handshake";
    struct sockaddr_in address = loopback(port);
    descriptor = socket(AF_INET, SOCK_STREAM, 0);
    require(descriptor >= 0, "a socket can be made");
    int status = connect(descriptor, (struct sockaddr *)&address, sizeof address);
    require(status == 0 || errno == EINTR, "the VM listens");
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    send_all(HANDSHAKE, sizeof HANDSHAKE - 1);
    receive(sizeof HANDSHAKE - 1);
}

void client_die(void) {
    struct linger at_once = {.l_onoff = 1};
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    close(descriptor);
}

void client_send(int set, int number, const Writer *body) {
    SCOPED_BUFFER(packet);
    write_i32(&packet, (int32_t)(PACKET_HEADER_SIZE + body->length));
    write_i32(&packet, ++last_id);
    write_u8(&packet, 0);
    write_u8(&packet, (uint8_t)set);
    write_u8(&packet, (uint8_t)number);
    if (body->length > 0) buffer_append(&packet, body->data, body->length);
    send_all(packet.data, packet.length);
}

static Reader await_packet(bool is_reply) {
    for (;;) {
        Reader header = receive(PACKET_HEADER_SIZE);
        int32_t length = read_i32(&header);
        int32_t id = read_i32(&header);
        bool has_reply_flag = read_u8(&header) == PACKET_FLAG_REPLY;
        require(length >= PACKET_HEADER_SIZE, "a packet has a header");
        Reader body = receive((size_t)length - PACKET_HEADER_SIZE);
        if (has_reply_flag == is_reply && (!is_reply || id == last_id)) return body;
    }
}

Reader client_call(int set, int number, const Writer *body) {
    client_send(set, number, body);
    return await_packet(true);
}

Reader client_await_events(void) {
    return await_packet(false);
}
