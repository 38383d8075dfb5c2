import { whileWanted } from '@/app/_server/long-poll';
import { viewer } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

/** Answers with the board once the class has moved on from the stamp in `after`, or after a while if it has not. */
export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const context = await viewer();
  if (!context) return new Response(null, { status: 401 });
  const { verbs } = bridge();
  const classId = (await params).id;
  const query = new URL(request.url).searchParams;
  await whileWanted(request, (signal) =>
    verbs.awaitBoard({ ...context, signal }, { classId, after: query.get('after') ?? '' }),
  );
  const board = await (query.get('view') === 'wall' ? verbs.getWall : verbs.getBoard)(context, { classId });
  if (!board.ok) return new Response(null, { status: board.problem.code === 'unavailable' ? 503 : 404 });
  return Response.json(board.value, { headers: { 'cache-control': 'no-store' } });
}
