/* A keyboard layout for Wine, with letters and digits alone. GTK reads keys through the layout's library,
 * which Windows has and Wine 8 lacks. wine.sh builds this one; it is no part of the package. */
#include <stdint.h>

typedef struct
{
  uint8_t key, attributes;
  uint16_t plain, shifted;
} Key;

static Key keys[10 + 26 + 1];

/* Shift, Control and Alt, each with its bit. */
static const uint8_t modifier_bits[] = { 0x10, 1, 0x11, 2, 0x12, 4, 0, 0 };

static const struct
{
  const uint8_t *bits;
  uint16_t highest;
  uint8_t columns[2];
} modifiers = { modifier_bits, 1, { 0, 1 } };

static const struct
{
  const Key *keys;
  uint8_t n_columns, key_size;
} tables[2] = { { keys, 2, sizeof (Key) } };

static const uint32_t no_dead_keys[2];

/* KBDTABLES of Windows, of which GTK reads the first three members. */
static const void *const layout[13] = { &modifiers, tables, no_dead_keys };

const void *KbdLayerDescriptor (void);

const void *
KbdLayerDescriptor (void)
{
  for (uint8_t i = 0; i < 10; i++)
    keys[i] = (Key){ '0' + i, 0, '0' + i, '0' + i };
  for (uint8_t i = 0; i < 26; i++)
    keys[10 + i] = (Key){ 'A' + i, 0, 'a' + i, 'A' + i };
  return layout;
}
