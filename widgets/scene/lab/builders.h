/* What the table of pictures is made of. */
#pragma once

#include "scene/lab/pictures.h"

typedef EspFigure *EspPictureBuilder (const EspOutcome *outcome, const EspProgress *progress);

/* tape.c */
EspPictureBuilder esp_digits_figure_new, esp_prefix_vector_figure_new;

/* circuits.c */
EspPictureBuilder esp_digit_net_figure_new, esp_decoder_net_figure_new, esp_automaton_net_figure_new,
    esp_shatter_net_figure_new;

/* copies.c */
EspPictureBuilder esp_packing_figure_new, esp_unpacking_figure_new;

/* Each in a file of its own. */
EspPictureBuilder esp_verdicts_figure_new, esp_counting_figure_new, esp_state_graph_figure_new,
    esp_shattering_figure_new, esp_collision_figure_new;
gboolean esp_shattering_figure_activate (const EspOutcome *outcome, EspRef ref, EspSettings *settings);

/* construction-plots.c */
EspPictureBuilder esp_precision_plot_new, esp_intervals_plot_new, esp_staircase_plot_new,
    esp_decoder_size_plot_new, esp_clusters_plot_new;

/* table-plots.c */
EspPictureBuilder esp_vector_size_plot_new, esp_agreement_plot_new, esp_capacity_plot_new,
    esp_bottleneck_plot_new, esp_gap_plot_new, esp_gap_by_height_plot_new, esp_errors_plot_new;
