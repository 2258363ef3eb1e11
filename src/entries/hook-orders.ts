export { permissionsIn } from "../drift/orders/permission.ts";
