#include "vitro/recording/resource.h"

#include <arpa/inet.h>
#include <string.h>

void resource_write(Buffer *resources, Resource resource) {
    uint32_t size = htonl(resource.contents.data ? (uint32_t)resource.contents.length + 1 : 0);
    buffer_append(resources, resource.name, strlen(resource.name) + 1);
    buffer_append(resources, &size, sizeof size);
    buffer_append(resources, resource.contents.data, resource.contents.length);
}

bool resource_take(Bytes *resources, Resource *resource) {
    if (resources->length == 0) return false;
    const char *name = (const char *)resources->data;
    uint32_t size;
    size_t start = strnlen(name, resources->length) + 1 + sizeof size;
    if (start > resources->length) return false;
    memcpy(&size, resources->data + start - sizeof size, sizeof size);
    size_t length = size ? ntohl(size) - 1 : 0;
    if (length > resources->length - start) return false;
    *resource = (Resource){name, {size ? resources->data + start : NULL, length}};
    *resources = (Bytes){resources->data + start + length, resources->length - start - length};
    return true;
}
