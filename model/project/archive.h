/* Reads zip files whole into memory, and writes them entry by entry. */
#pragma once

#include "base/error.h"
#include "base/system.h"

typedef struct EspArchive EspArchive;
typedef struct EspArchiveWriter EspArchiveWriter;

/* Unpacks every entry, unless they would be far larger than the file. */
EspArchive *esp_archive_new (GBytes *zip, GError **error);
void esp_archive_free (EspArchive *self);

/* Returns: (transfer none): the entry, or NULL with an error that names it. */
GBytes *esp_archive_get (const EspArchive *self, const char *name, GError **error);

gsize esp_archive_count_bytes (const EspArchive *self);

/* Returns: (transfer full): the entries whose names begin with @prefix, without that prefix. */
EspArchive *esp_archive_extract (const EspArchive *self, const char *prefix);

/* Writers that append the zip file to @zip, or send it to @sink. Either must outlive its writer. */
EspArchiveWriter *esp_archive_writer_new (GString *zip);
EspArchiveWriter *esp_archive_writer_new_for_sink (EspSink *sink);

/* A writer that makes no zip file. Its entries are taken with esp_archive_writer_take_entries(). */
EspArchiveWriter *esp_archive_writer_new_unzipped (void);
EspArchive *esp_archive_writer_take_entries (EspArchiveWriter *self);

void esp_archive_writer_free (EspArchiveWriter *self);

/* An entry that is the text @head and then @size bytes of @body. A failure shows when finishing. */
void esp_archive_writer_add (EspArchiveWriter *self, const char *name, const GString *head,
                             gconstpointer body, gsize size);

/* Adds each entry of @archive, with @prefix before its name. */
void esp_archive_writer_add_all (EspArchiveWriter *self, const char *prefix, const EspArchive *archive);

/* Writes the end of the zip file. Returns: FALSE if any part of the file could not be written. */
gboolean esp_archive_writer_finish (EspArchiveWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspArchive, esp_archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspArchiveWriter, esp_archive_writer_free)
