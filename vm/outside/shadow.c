/* The shadow is a direct-mapped cache of pages, which bounds it whatever the program maps. */
#include "shadow.h"

#include "vitro/base/area.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"

#include <string.h>

enum { PAGE_SIZE = 4096, SLOT_COUNT = 1 << 16, WORD_BITS = 64 };

#define CAPACITY ((uint64_t)SLOT_COUNT * PAGE_SIZE)
/* No processor maps an address this high. */
#define FIRST_SCRATCH_ADDRESS (UINT64_C(1) << 62)

typedef struct Contents {
    uint8_t bytes[PAGE_SIZE];
    uint64_t is_known[PAGE_SIZE / WORD_BITS]; /* a bit for each byte */
} Contents;

/* A page without contents is all zeros, as most of a new direct buffer is. */
typedef struct Page {
    uint64_t number;
    Contents *contents;
    bool are_zeros_known;
} Page;

typedef struct Shadow {
    Table slots; /* of Page */
    /* A scratch copy must not lose what it has written, so it evicts nothing. */
    Table scratch_pages; /* by number: those whose slot was taken */
    uint64_t scratch_size;
} Shadow;

static WORLD_STATE(Shadow, shadow);

/* The part of an access that lies in one page. */
typedef struct Piece {
    Page *page;
    size_t offset;
    size_t size;
} Piece;

/* ---- Pages ---- */

static void make_zeros(Page *page, bool are_known) {
    world_free(page->contents);
    *page = (Page){page->number, NULL, are_known};
}

static Page *add_page(Table *table, uint64_t key, uint64_t number) {
    Page *page = world_allocate(sizeof *page);
    *page = (Page){number, NULL, number >= FIRST_SCRATCH_ADDRESS / PAGE_SIZE};
    table_put(table, key, page);
    return page;
}

static Page *claim_page(uint64_t number) {
    Page *page = table_get(&shadow->slots, number % SLOT_COUNT);
    if (!page) return add_page(&shadow->slots, number % SLOT_COUNT, number);
    if (LIKELY(page->number == number)) return page;
    if (journal_mode == JOURNAL_SCRATCH) {
        page = table_get(&shadow->scratch_pages, number);
        return page ? page : add_page(&shadow->scratch_pages, number, number);
    }
    page->number = number;
    make_zeros(page, false);
    return page;
}

static Piece first_piece(uint64_t address, size_t size) {
    size_t offset = address % PAGE_SIZE;
    return (Piece){claim_page(address / PAGE_SIZE), offset, smaller_size(size, PAGE_SIZE - offset)};
}

static Contents *contents_of(Page *page) {
    if (UNLIKELY(!page->contents)) {
        page->contents = world_allocate(sizeof *page->contents);
        if (page->are_zeros_known) {
            memset(page->contents->is_known, UINT8_MAX, sizeof page->contents->is_known);
        }
    }
    return page->contents;
}

/* ---- Which bytes are known ---- */

/* The bits of the piece's bytes in that word of is_known. */
static uint64_t bits_in_word(Piece piece, size_t word) {
    size_t first = larger_size(piece.offset, word * WORD_BITS) % WORD_BITS;
    size_t last = (smaller_size(piece.offset + piece.size, (word + 1) * WORD_BITS) - 1) % WORD_BITS;
    return (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

static bool is_known(Piece piece) {
    const Contents *contents = piece.page->contents;
    if (!contents) return piece.page->are_zeros_known;
    for (size_t word = piece.offset / WORD_BITS; word * WORD_BITS < piece.offset + piece.size;
         word++) {
        if (~contents->is_known[word] & bits_in_word(piece, word)) return false;
    }
    return true;
}

static void set_known(Piece piece, bool are_known) {
    Page *page = piece.page;
    if (!page->contents && (piece.size == PAGE_SIZE || page->are_zeros_known == are_known)) {
        page->are_zeros_known = are_known;
        return;
    }
    uint64_t *words = contents_of(page)->is_known;
    for (size_t word = piece.offset / WORD_BITS; word * WORD_BITS < piece.offset + piece.size;
         word++) {
        uint64_t bits = bits_in_word(piece, word);
        words[word] = are_known ? words[word] | bits : words[word] & ~bits;
    }
}

/* ---- Accesses ---- */

static const uint8_t *bytes_of(Piece piece) {
    static const uint8_t zeros[PAGE_SIZE];
    return (piece.page->contents ? piece.page->contents->bytes : zeros) + piece.offset;
}

bool shadow_read(uint64_t address, void *into, size_t size) {
    bool is_all_known = true;
    for (size_t done = 0; done < size;) {
        Piece piece = first_piece(address + done, size - done);
        memcpy((char *)into + done, bytes_of(piece), piece.size);
        is_all_known &= is_known(piece);
        done += piece.size;
    }
    return is_all_known;
}

bool shadow_write(uint64_t address, const void *from, size_t size) {
    bool was_predicted = true;
    for (size_t done = 0; done < size;) {
        Piece piece = first_piece(address + done, size - done);
        const char *bytes = (const char *)from + done;
        if (memcmp(bytes_of(piece), bytes, piece.size) != 0) {
            memcpy(contents_of(piece.page)->bytes + piece.offset, bytes, piece.size);
            was_predicted = false;
        }
        if (!is_known(piece)) set_known(piece, true);
        done += piece.size;
    }
    return was_predicted;
}

void shadow_fill(uint64_t address, uint8_t value, size_t size) {
    for (size_t done = 0; done < size;) {
        Piece piece = first_piece(address + done, size - done);
        if (value == 0 && piece.size == PAGE_SIZE) {
            make_zeros(piece.page, true);
        } else {
            memset(contents_of(piece.page)->bytes + piece.offset, value, piece.size);
            set_known(piece, true);
        }
        done += piece.size;
    }
}

/* Where the two overlap, nothing may be overwritten before it is read. */
void shadow_copy(uint64_t from, uint64_t to, size_t size) {
    uint8_t chunk[PAGE_SIZE];
    for (size_t done = 0; done < size; done += sizeof chunk) {
        size_t length = smaller_size(size - done, sizeof chunk);
        size_t start = from < to ? size - done - length : done;
        bool is_source_known = shadow_read(from + start, chunk, length);
        shadow_write(to + start, chunk, length);
        if (!is_source_known) shadow_forget(to + start, length);
    }
}

/* Unlike an access, this claims no slot. */
static Page *find_page(uint64_t number) {
    Page *page = table_get(&shadow->slots, number % SLOT_COUNT);
    return page && page->number == number ? page : table_get(&shadow->scratch_pages, number);
}

bool shadow_has_page_of(uint64_t address) {
    return find_page(address / PAGE_SIZE) != NULL;
}

static void forget_in_page(Page *page, uint64_t address, size_t size) {
    uint64_t page_start = page->number * PAGE_SIZE;
    uint64_t start = larger_size(address, page_start);
    uint64_t end = smaller_size(address + size, page_start + PAGE_SIZE);
    if (start < end) set_known((Piece){page, start - page_start, end - start}, false);
}

void shadow_forget(uint64_t address, size_t size) {
    if (size > CAPACITY) {
        for (TableEntry *entry = NULL; (entry = table_next(&shadow->slots, entry));)
            forget_in_page(entry->value, address, size);
        return;
    }
    for (uint64_t number = address / PAGE_SIZE; number * PAGE_SIZE < address + size; number++) {
        Page *page = find_page(number);
        if (page) forget_in_page(page, address, size);
    }
}

/* The old block's size is not known. What is copied from beyond its end does no harm. */
uint64_t shadow_reallocate(uint64_t address, size_t size) {
    if (size > CAPACITY - shadow->scratch_size) return 0;
    uint64_t block = FIRST_SCRATCH_ADDRESS + shadow->scratch_size;
    shadow->scratch_size += align_up(size, PAGE_SIZE);
    if (address) shadow_copy(address, block, smaller_size(size, block - address));
    return block;
}
