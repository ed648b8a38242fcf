// The paper's Table 1, where the clicks go, and Table 2, the ratios.

import { index } from "data.js";
import { byId, element, fixed, note, percent, signed, table, withMeter } from "dom.js";
import { review } from "review.js";

const titled = (title, about, header, rows) =>
  element("div", {}, element("h3", {}, title), note(about), rows.length ? table(header, rows) : note("None."));

export function showSites() {
  const { sites } = review.list;
  if (!sites) {
    return byId("site-tables").replaceChildren(note("No phrase of this list has enough clicks to name a site."));
  }
  const background = index.backgroundSites ?? [];
  const [inFavour, against] = [sites.inFavour ?? [], sites.against ?? []];
  const topShare = Math.max(...[...sites.mostClicked, ...background].map(({ share }) => share));
  const topLog = Math.max(...[...inFavour, ...against].map((each) => Math.abs(each.log_ratio)));

  const shares = (rows, className) =>
    rows.map(({ site, share }) => [site, withMeter(percent(share), 0, share / topShare, className)]);
  const ratioHeader = ["Site", "This list", "Any query", "Ratio", "Log ratio"];
  const ratios = (rows, className) =>
    rows.map((each) => [
      each.site,
      percent(each.share),
      percent(each.background_share),
      each.ratio < 0.01 ? "<0.01" : fixed(each.ratio, 2),
      withMeter(signed(each.log_ratio, 2), 0, Math.abs(each.log_ratio) / topLog, className),
    ]);
  byId("site-tables").replaceChildren(
    titled("Most clicked for this list", "p(site | list)", ["Site", "Share of clicks"], shares(sites.mostClicked, "kept")),
    titled("Most clicked for any query", "p(site | random query)", ["Site", "Share of clicks"], shares(background, "muted")),
    titled("Point to this list", "Clicked more for this list than for any query.", ratioHeader, ratios(inFavour, "kept")),
    titled("Point away from it", "Clicked less for this list than for any query.", ratioHeader, ratios(against, "dropped")),
  );
}
