// The section of build attributes, which tell the linker what the code needs of the machine:
//
//     'A'  length  vendor  TAG_FILE  length  tag value  tag value ...
#include "mir/settings.h"
#include "output/elf/numbers.h"
#include "output/object/object.h"

enum { FORMAT_VERSION = 'A', TAG_FILE = 1, LENGTH_SIZE = 4 };

static Text list_attributes(const Object *object) {
  const TdbObjectTables *format = object->format;
  const TdbBuildAttribute *previous = NULL;
  Buffer list = {.arena = object->arena};
  for (unsigned i = 0; i < format->attribute_count; i++) {
    const TdbBuildAttribute *attribute = &format->attributes[i];
    if (!holds_for_features(object->module->target, attribute->guard, file_features(object)))
      continue;
    bool continues = previous && previous->tag == attribute->tag;
    previous = attribute;
    if (!continues) put_unsigned_leb(&list, attribute->tag);
    if (*attribute->text) {
      list.size -= continues; // the zero after the text so far
      put_bytes(&list, attribute->text, strlen(attribute->text) + 1);
    } else if (!continues) {
      put_unsigned_leb(&list, attribute->number);
    }
  }
  return buffer_text(&list);
}

void add_build_attributes(Object *object) {
  const TdbObjectTables *format = object->format;
  Text list = list_attributes(object);
  if (!list.size) return;
  uint32_t section_count = object->sections.count;
  enter_section(object, &(Section){.name = text_of(format->attribute_section),
                                   .kind = SECTION_NUMBERED,
                                   .elf_type = format->attribute_section_type});
  bool is_from_input = section_count == object->sections.count;
  if (is_from_input) return;

  Buffer *bytes = &object->current->bytes;
  ByteOrder order = object->module->layout.byte_order;
  size_t vendor_size = strlen(format->attribute_vendor) + 1;
  size_t file_part_size = 1 + LENGTH_SIZE + list.size;
  put_char(bytes, FORMAT_VERSION);
  put_sized_number(bytes, LENGTH_SIZE + vendor_size + file_part_size, LENGTH_SIZE, order);
  put_bytes(bytes, format->attribute_vendor, vendor_size);
  put_char(bytes, TAG_FILE);
  put_sized_number(bytes, file_part_size, LENGTH_SIZE, order);
  put_text(bytes, list);
  lay_out_again(object->current);
}
