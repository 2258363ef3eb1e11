export { capture } from "./capture.ts";
export { Endpoint } from "./endpoint.ts";
export { measure, outcomeOf } from "./measure.ts";
export { liveJson, liveText, planText } from "./report.ts";
