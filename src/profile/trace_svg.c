// Two panels: the whole run, as each region's share of the steps, and a few steps, event by
// event. So the picture's size does not grow with the run.
#include "base/numbers.h"
#include "profile/trace_files.h"

#include <inttypes.h>
#include <math.h>

enum {
  PAGE_WIDTH = 1200,
  LEFT = 170,
  PLOT_WIDTH = 1000,
  HEADING_HEIGHT = 62,
  PANEL_MARGIN = 72,
  LEGEND_COLUMNS = 8,
  LEGEND_ROW_HEIGHT = 22,
  MAX_TRACKS = 96,
  MAX_COLUMNS = 100,
  COLUMNS_IN_ALL = 2400,
  CLOSE_UP_STEPS = 2,
  MAX_CLOSE_UP_EVENTS = 12000,
};

static const char *const colours[REGION_COUNT] = {
    [REGION_IDEAL_GAS] = "#9ecae1",     [REGION_VISCOSITY] = "#17becf",
    [REGION_CALC_DT] = "#9467bd",       [REGION_PDV] = "#1f77b4",
    [REGION_ACCELERATE] = "#393b79",    [REGION_FLUX_CALC] = "#c5b0d5",
    [REGION_ADVEC_CELL] = "#98df8a",    [REGION_ADVEC_MOM] = "#2ca02c",
    [REGION_RESET_FIELD] = "#8c6d31",   [REGION_FUSED_BLOCK] = "#1f77b4",
    [REGION_MARCH] = "#1f77b4",         [REGION_TILES] = "#98df8a",
    [REGION_TIMESTEP] = "#9467bd",      [REGION_FIELD_SUMMARY] = "#bcbd22",
    [REGION_PACK] = "#ffbb78",          [REGION_WAIT] = "#d62728",
    [REGION_UNPACK] = "#ff7f0e",        [REGION_WALLS] = "#e7ba52",
    [REGION_REDUCTION] = "#e377c2",     [REGION_BARRIER] = "#ff9896",
    [REGION_UPLOAD] = "#843c39",        [REGION_DOWNLOAD] = "#ad494a",
    [REGION_LAUNCH] = "#636363",        [REGION_SYNCHRONISE] = "#bdbdbd",
    [REGION_OUTPUT] = "#000000",        [REGION_FILES] = "#7b4173",
    [REGION_TRACER_PUSH] = "#00897b",   [REGION_TRACER_LOCATE] = "#80cbc4",
    [REGION_TRACER_PACK] = "#f4d03f",   [REGION_TRACER_EXCHANGE] = "#c2185b",
    [REGION_TRACER_UNPACK] = "#b9770e", [REGION_TRACER_SORT] = "#5c6bc0",
};

typedef struct {
  FILE *stream;
  const Trace *trace;
  int tracks, track_height;
  double begin, end; // of the panel, in seconds
  int top;
} Panel;

// A region that holds others would hide them, so it is not drawn.
static bool is_drawn(const TraceTrack *track, int64_t k) {
  const TraceEvent *event = &track->event[k];
  const bool holds_another = k > 0 && track->thread == 0 && event[-1].begin >= event->begin &&
                             event[-1].end > event->begin;
  return colours[event->region] && !holds_another;
}

static double x_of(const Panel *p, double time) {
  return LEFT + PLOT_WIDTH * (fmin(fmax(time, p->begin), p->end) - p->begin) / (p->end - p->begin);
}

static int panel_height(const Panel *p) {
  return p->tracks * p->track_height + PANEL_MARGIN;
}

static void draw_frame(const Panel *p, const char *title) {
  const int bottom = p->top + p->tracks * p->track_height;
  fprintf(p->stream, "<text x='%d' y='%d' font-weight='bold'>%s</text>\n", LEFT, p->top - 8, title);
  for (int k = 0; k < p->tracks; k++) {
    char name[VALUE_BYTES];
    const int y = p->top + k * p->track_height;
    fprintf(p->stream, "<text x='%d' y='%d' text-anchor='end'>rank %d, %s</text>", LEFT - 8,
            y + p->track_height / 2 + 3, p->trace->track[k].rank,
            track_name(&p->trace->track[k], name));
    fprintf(p->stream, "<rect x='%d' y='%d' width='%d' height='%d' fill='#f2f2f2'/>\n", LEFT, y,
            PLOT_WIDTH, p->track_height - 3);
  }
  const double rough = (p->end - p->begin) / 10, power = pow(10, floor(log10(rough)));
  const double tick = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
  for (int64_t k = llround(ceil(p->begin / tick)); (double)k * tick <= p->end; k++)
    fprintf(p->stream,
            "<path d='M%.1f %dv5' stroke='#333'/><text x='%.1f' y='%d' text-anchor='middle'>%.9g "
            "ms</text>\n",
            x_of(p, (double)k * tick), bottom - 3, x_of(p, (double)k * tick), bottom + 16,
            1e3 * (double)k * tick);
}

static void draw_column(const Panel *p, int track, double begin, double end,
                        const double seconds[REGION_COUNT]) {
  double y = p->top + (track + 1) * p->track_height - 3;
  for (Region region = 0; region < REGION_COUNT; region++) {
    const double share = seconds[region] / (end - begin), height = share * (p->track_height - 3);
    y -= height;
    if (height >= 0.05)
      fprintf(p->stream,
              "<rect class='%s' x='%.1f' y='%.2f' width='%.1f' height='%.2f'><title>%s: %.0f "
              "%%</title></rect>\n",
              region_name(region), x_of(p, begin), y, x_of(p, end) - x_of(p, begin), height,
              region_name(region), 100 * share);
  }
}

// Columns hold whole steps. Otherwise they would beat against the steps, and show only that.
static int column_edges(const Panel *p, double edge[MAX_COLUMNS + 1]) {
  const TraceTrack *track = &p->trace->track[0];
  const double least_width = p->end / min_int(MAX_COLUMNS - 1, COLUMNS_IN_ALL / p->tracks);
  int columns = 0;
  edge[0] = 0;
  for (const TraceEvent *event = track->event; event < track->event + track->event_count; event++)
    if (event->region == REGION_STEP && event->end - edge[columns] >= least_width &&
        event->end + least_width / 2 < p->end)
      edge[++columns] = event->end;
  edge[++columns] = p->end;
  return columns;
}

static void draw_shares(const Panel *p, int track_number) {
  const TraceTrack *track = &p->trace->track[track_number];
  double edge[MAX_COLUMNS + 1];
  const int columns = column_edges(p, edge);
  int64_t first = 0;
  for (int column = 0; column < columns; column++) {
    const double begin = edge[column], end = edge[column + 1];
    double seconds[REGION_COUNT] = {0};
    while (first < track->event_count && track->event[first].end <= begin) first++;
    for (int64_t k = first; k < track->event_count && track->event[k].begin < end; k++)
      if (is_drawn(track, k))
        seconds[track->event[k].region] +=
            fmin(track->event[k].end, end) - fmax(track->event[k].begin, begin);
    draw_column(p, track_number, begin, end, seconds);
  }
}

static void draw_events(const Panel *p, int track_number) {
  const TraceTrack *track = &p->trace->track[track_number];
  int room = MAX_CLOSE_UP_EVENTS / p->tracks;
  for (int64_t k = 0; k < track->event_count && room > 0; k++) {
    const TraceEvent *event = &track->event[k];
    const double x = x_of(p, event->begin), width = x_of(p, event->end) - x;
    if (!is_drawn(track, k) || width < 0.05) continue;
    fprintf(p->stream,
            "<rect class='%s%s' x='%.2f' y='%d' width='%.2f' height='%d'><title>%s: %.1f &#181;s, "
            "from %.4f ms",
            region_name(event->region), width > 4 ? " wide" : "", x,
            p->top + track_number * p->track_height, width, p->track_height - 3,
            region_name(event->region), 1e6 * (event->end - event->begin), 1e3 * event->begin);
    if (event->tracers > 0) fprintf(p->stream, ", %" PRIu32 " tracers", event->tracers);
    if (bytes_sent_in(event) > 0) fprintf(p->stream, ", %zu bytes sent", bytes_sent_in(event));
    fputs("</title></rect>\n", p->stream);
    if (--room == 0)
      fprintf(p->stream, "<text x='%.1f' y='%d'>later events are left out</text>\n", x + width,
              p->top + track_number * p->track_height + 10);
  }
}

// Sets the panel to the steps that follow the middle of the trace, and returns the first's number.
static int choose_close_up(Panel *p, int *steps) {
  const TraceTrack *track = &p->trace->track[0];
  int number = 0, first = 1;
  *steps = 0;
  for (int64_t k = 0; k < track->event_count && *steps < CLOSE_UP_STEPS; k++) {
    if (track->event[k].region != REGION_STEP) continue;
    number++;
    if (track->event[k].end < p->trace->complete_until / 2) continue;
    if ((*steps)++ == 0) {
      p->begin = track->event[k].begin;
      first = number;
    }
    p->end = track->event[k].end;
  }
  return first;
}

static int draw_legend(FILE *stream, const Trace *trace, int top) {
  bool is_used[REGION_COUNT] = {false};
  for (int track = 0; track < trace->track_count; track++)
    for (int64_t k = 0; k < trace->track[track].event_count; k++)
      is_used[trace->track[track].event[k].region] |= is_drawn(&trace->track[track], k);
  int count = 0;
  for (Region region = 0; region < REGION_COUNT; region++) {
    if (!is_used[region]) continue;
    const int x = LEFT + count % LEGEND_COLUMNS * PLOT_WIDTH / LEGEND_COLUMNS,
              y = top + count / LEGEND_COLUMNS * LEGEND_ROW_HEIGHT;
    if (stream)
      fprintf(stream,
              "<style>.%s{fill:%s}</style><rect class='%s' x='%d' y='%d' width='13' "
              "height='13'/><text x='%d' y='%d'>%s</text>\n",
              region_name(region), colours[region], region_name(region), x, y, x + 19, y + 11,
              region_name(region));
    count++;
  }
  return ceiling_ratio(count, LEGEND_COLUMNS) * LEGEND_ROW_HEIGHT;
}

// No text of the user's goes in, so nothing needs escaping.
static void draw_heading(const Panel *p, const TraceCaption *run) {
  char peak[VALUE_BYTES];
  format_bytes(run->peak_bytes, peak, sizeof peak);
  fprintf(p->stream,
          "<text x='%d' y='26' font-size='17' font-weight='bold'>%d&#215;%d cells, %s on %s; ranks "
          "&#215; threads: %d &#215; %d</text>\n",
          LEFT, run->cells[X], run->cells[Y], run->schedule, run->backend, run->ranks,
          run->threads);
  fprintf(p->stream, "<text x='%d' y='46'>The %s scheme", LEFT, run->scheme);
  if (!run->has_one_arithmetic) fprintf(p->stream, ", %s arithmetic", run->arithmetic);
  fprintf(p->stream, ": %" PRId64 " steps in %.4g s. Peak memory of the largest rank: %s.",
          run->steps, run->wall_seconds, peak);
  if (p->trace->events_left_out > 0)
    fprintf(p->stream, " The buffers filled at %.4g s, and %" PRId64 " events are left out.",
            p->trace->complete_until, p->trace->events_left_out);
  if (p->tracks < p->trace->track_count)
    fprintf(p->stream, " Only %d of %d lanes are drawn.", p->tracks, p->trace->track_count);
  fputs("</text>\n", p->stream);
}

void write_trace_svg(FILE *stream, const Trace *trace, const TraceCaption *run) {
  const int tracks = min_int(trace->track_count, MAX_TRACKS),
            legend_height = draw_legend(NULL, trace, 0);
  const Panel whole = {stream,
                       trace,
                       tracks,
                       max_int(17, min_int(64, 400 / max_int(tracks, 1))),
                       0,
                       fmax(trace->complete_until, 1e-9),
                       HEADING_HEIGHT + legend_height + 30};
  Panel close_up = whole;
  close_up.top += panel_height(&whole);
  const int height = close_up.top + panel_height(&close_up) - PANEL_MARGIN / 2;
  fprintf(stream,
          "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' "
          "font-size='12'>\n"
          "<style>.wide{stroke:#fff;stroke-width:0.6}</style><rect width='%d' height='%d' "
          "fill='#fff'/>\n",
          PAGE_WIDTH, height, PAGE_WIDTH, height);
  draw_heading(&whole, run);
  draw_legend(stream, trace, HEADING_HEIGHT);

  draw_frame(&whole, "The run: each region's share of the steps");
  fputs("<g shape-rendering='crispEdges'>\n", stream);
  for (int track = 0; track < tracks; track++) draw_shares(&whole, track);
  fputs("</g>\n", stream);

  char title[64] = "The start";
  int steps;
  const int first = choose_close_up(&close_up, &steps);
  if (steps > 0)
    snprintf(title, sizeof title, "Steps %d to %d, event by event", first, first + steps - 1);
  draw_frame(&close_up, title);
  for (int track = 0; track < tracks; track++) draw_events(&close_up, track);
  fputs("</svg>\n", stream);
}
