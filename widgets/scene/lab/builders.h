/* What the table of pictures is made of. */
#pragma once

#include "scene/lab/pictures.h"

typedef EspFigure *EspPictureBuilder (const EspOutcome *outcome, const EspProgress *progress);

/* tape.c */
EspPictureBuilder esp_digits_figure_new, esp_prefix_vector_figure_new;

/* circuits.c */
EspPictureBuilder esp_digit_net_figure_new, esp_decoder_net_figure_new, esp_automaton_net_figure_new,
    esp_shatter_net_figure_new, esp_chain_net_figure_new;

/* copies.c */
EspPictureBuilder esp_packing_figure_new, esp_unpacking_figure_new;

/* walk.c */
EspPictureBuilder esp_walk_figure_new, esp_walker_figure_new;

/* drawing.c */
EspPictureBuilder esp_drawing_figure_new, esp_drawings_figure_new;

/* Each in a file of its own. */
EspPictureBuilder esp_causes_figure_new, esp_counter_figure_new, esp_chains_figure_new,
    esp_growing_figure_new, esp_proof_figure_new, esp_verdicts_figure_new, esp_counting_figure_new,
    esp_state_graph_figure_new, esp_shattering_figure_new, esp_collision_figure_new;

/* What a click does. The first flips a label, for any bench whose table has a row for each. */
typedef gboolean EspPictureAction (const EspOutcome *outcome, EspRef ref, EspSettings *settings);
EspPictureAction esp_shattering_figure_activate, esp_growing_figure_activate, esp_drawings_figure_activate;

/* The caption that both pictures of few-leaves have for the @step that decodes @node. */
char *esp_few_leaves_caption (const EspOutcome *outcome, guint step, guint node);

/* trial-plots.c */
EspPictureBuilder esp_noise_plot_new, esp_head_plot_new, esp_head_error_plot_new, esp_paths_size_plot_new,
    esp_growth_error_plot_new, esp_search_plot_new;

/* construction-plots.c */
EspPictureBuilder esp_precision_plot_new, esp_intervals_plot_new, esp_staircase_plot_new,
    esp_decoder_size_plot_new, esp_clusters_plot_new;

/* table-plots.c */
EspPictureBuilder esp_vector_size_plot_new, esp_agreement_plot_new, esp_capacity_plot_new,
    esp_capacity_neurons_plot_new, esp_few_leaves_plot_new, esp_bottleneck_plot_new, esp_gap_plot_new,
    esp_gap_by_height_plot_new, esp_errors_plot_new;
