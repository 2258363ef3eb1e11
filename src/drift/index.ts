export { agree, choose, deskAt, markDone, reportOn } from "./command.ts";
export { readAgreement } from "./contract/agreement.ts";
export { describeAgreement, listPauses } from "./listing.ts";
export { isFollowUp, pausesToShow } from "./pauses.ts";
export { outcomeReport } from "./report.ts";
