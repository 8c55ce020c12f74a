/* The options of "espalier export". */
#pragma once

#include "commands/command.h"
#include "commands/page-request.h"
#include "scene/views.h"

typedef struct
{

  const EspViewKind *view;
  char *term;    /* (nullable): instead of the tree with the number @index */
  guint index;   /* from 1 */
  guint atom;    /* from 1 */
  gboolean bare; /* the tree without a network's answers */
  EspViewOptions options;
  EspPageRequest page;
  EspSettings *settings; /* of an untrained network */
  EspReadOptions reading;
  GOptionContext *context; /* owns the texts in @reading */
} EspExportRequest;

/* Returns: (transfer full): the one operand, or NULL with a usage error. */
char **esp_export_request_parse (EspExportRequest *self, const EspCommand *command, char **args,
                                 GError **error);
void esp_export_request_clear (EspExportRequest *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspExportRequest, esp_export_request_clear)
