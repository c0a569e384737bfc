/* Joins a function with its constants and jump tables. All that they need of each other is
 * relative, so the result runs at any address that is aligned as they are. */
#include "backend.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SECTIONS = 32 };

typedef struct Linking {
    const uint8_t *object;
    const Elf64_Shdr *sections;
    size_t section_count;
    size_t offsets[MOST_SECTIONS];
    uint8_t *image;
} Linking;

static bool is_loaded(const Elf64_Shdr *section) {
    return section->sh_type == SHT_PROGBITS && (section->sh_flags & SHF_ALLOC);
}

/* Places the sections that are code, or those that are not, from `size` on. Returns their end. */
static size_t place_sections(Linking *linking, bool are_code, size_t size) {
    for (size_t i = 0; i < linking->section_count; i++) {
        const Elf64_Shdr *section = &linking->sections[i];
        if (!is_loaded(section) || !!(section->sh_flags & SHF_EXECINSTR) != are_code) continue;
        size_t alignment = section->sh_addralign ?: 1;
        linking->offsets[i] = (size + alignment - 1) / alignment * alignment;
        size = linking->offsets[i] + section->sh_size;
    }
    return size;
}

static uint32_t bit_field(int64_t value, int lowest_bit, int width, int position) {
    return (uint32_t)(value >> lowest_bit & ((INT64_C(1) << width) - 1)) << position;
}

/* The types of the two processors have different numbers. */
static bool patch(uint8_t *place, uint32_t type, int64_t distance) {
    uint32_t word;
    memcpy(&word, place, sizeof word);
    switch (type) {
    case R_X86_64_PC32:
    case R_X86_64_PLT32:
    case R_AARCH64_PREL32: word = (uint32_t)distance; break;
    case R_AARCH64_CALL26:
    case R_AARCH64_JUMP26: word |= bit_field(distance, 2, 26, 0); break;
    case R_AARCH64_LD_PREL_LO19: word |= bit_field(distance, 2, 19, 5); break;
    case R_AARCH64_ADR_PREL_LO21:
        word |= bit_field(distance, 0, 2, 29) | bit_field(distance, 2, 19, 5);
        break;
    default: return false;
    }
    memcpy(place, &word, sizeof word);
    return true;
}

static bool relocate(const Linking *linking, const Elf64_Shdr *table) {
    const Elf64_Sym *symbols =
        (const Elf64_Sym *)(linking->object + linking->sections[table->sh_link].sh_offset);
    const Elf64_Rela *rows = (const Elf64_Rela *)(linking->object + table->sh_offset);
    for (const Elf64_Rela *row = rows; row < rows + table->sh_size / sizeof *row; row++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(row->r_info)];
        if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= linking->section_count)
            return false;
        size_t place = linking->offsets[table->sh_info] + row->r_offset;
        size_t target = linking->offsets[symbol->st_shndx] + symbol->st_value;
        int64_t distance = (int64_t)(target - place) + row->r_addend;
        if (!patch(linking->image + place, ELF64_R_TYPE(row->r_info), distance)) return false;
    }
    return true;
}

static bool fill_image(const Linking *linking) {
    const Elf64_Shdr *end = linking->sections + linking->section_count;
    for (const Elf64_Shdr *section = linking->sections; section < end; section++) {
        if (!is_loaded(section)) continue;
        memcpy(linking->image + linking->offsets[section - linking->sections],
               linking->object + section->sh_offset, section->sh_size);
    }
    for (const Elf64_Shdr *section = linking->sections; section < end; section++) {
        bool applies =
            section->sh_type == SHT_RELA && is_loaded(&linking->sections[section->sh_info]);
        if (applies && !relocate(linking, section)) return false;
    }
    return true;
}

Bytes link_object(Bytes object) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)object.data;
    if (!header || header->e_shnum > MOST_SECTIONS) return (Bytes){0};
    Linking linking = {object.data, (const Elf64_Shdr *)(object.data + header->e_shoff),
                       .section_count = header->e_shnum};
    size_t size = place_sections(&linking, false, place_sections(&linking, true, 0));
    linking.image = calloc(size + 1, 1);
    if (linking.image && fill_image(&linking)) return (Bytes){linking.image, size};
    free(linking.image);
    return (Bytes){0};
}
