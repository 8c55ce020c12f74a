#include "lab/automaton.h"

#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid (size > 0 ? (const char *) data : "", (gssize) size);
  g_autoptr (GError) error = NULL;
  g_autoptr (EspAutomaton) automaton = esp_automaton_parse ("input", text, &error);

  esp_fuzz_check_outcome (automaton, error);
  if (automaton == NULL)
    return 0;

  g_autofree char *written = esp_automaton_to_text (automaton);
  g_autoptr (EspAutomaton) again = esp_automaton_parse ("written", written, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (again->rules->len, ==, automaton->rules->len);
  return 0;
}
